#include "service/engine/outages.h"

#include <algorithm>

#include "absl/types/span.h"

namespace tictactoe::service {
namespace {

// Zero if `until` comes first.
Duration TimeBetween(Time from, Time until) { return std::max(until - from, Duration::zero()); }

// The clock as it starts again after the outage.
TurnClock Restart(TurnClock clock, const Outage& outage) {
  const Duration delay_left = clock.delay - TimeBetween(clock.start.time, outage.start);
  return {{outage.number, outage.end}, std::max(delay_left, clock.grace), clock.grace};
}

}  // namespace

void Outages::Add(const Outage& outage) {
  outages_.push_back(outage);
  jumps_back_.push_back(jumps_back_.back() + TimeBetween(outage.end, outage.start));
}

bool Outages::MissedAnOutage(Moment moment) const {
  const size_t next = FirstAfter(moment);
  return next < outages_.size() && outages_[next].start <= moment.time;
}

Moment Outages::Deadline(TurnClock clock, Duration allowed) const {
  for (const Outage& outage : absl::MakeSpan(outages_).subspan(FirstAfter(clock.start))) {
    const Duration ran = TimeBetween(clock.runs_from(), outage.start);
    if (ran > allowed) return {outage.number - 1, clock.runs_from() + allowed};
    allowed -= ran;
    clock = Restart(clock, outage);
  }
  return {latest(), clock.runs_from() + allowed};
}

Duration Outages::Elapsed(TurnClock clock, Moment end) const {
  if (end < clock.start) return Duration::zero();
  Duration elapsed{};
  for (size_t i = FirstAfter(clock.start), last = FirstAfter(end); i < last; ++i) {
    elapsed += TimeBetween(clock.runs_from(), outages_[i].start);
    clock = Restart(clock, outages_[i]);
  }
  return elapsed + TimeBetween(clock.runs_from(), end.time);
}

Time Outages::Monotonic(Moment moment) const {
  return moment.time + jumps_back_[FirstAfter(moment)];
}

Time Outages::Before(Moment now, Duration duration) const {
  Time served_until = now.time;
  // After a jump back, recent times are lower than older ones.
  Time lowest_recent = now.time;
  for (size_t i = FirstAfter(now); i > 0; --i) {
    const Outage& outage = outages_[i - 1];
    const Duration served = TimeBetween(outage.end, served_until);
    if (served >= duration) break;
    duration -= served;
    lowest_recent = std::min(lowest_recent, outage.end);
    served_until = outage.start;
  }
  return std::min(served_until - duration, lowest_recent);
}

size_t Outages::FirstAfter(Moment moment) const {
  return std::ranges::upper_bound(outages_, moment.outages_before, {}, &Outage::number) -
         outages_.begin();
}

}  // namespace tictactoe::service
