#include "service/engine/timekeeper.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

// Half a million increments of a year each would overflow.
constexpr Duration kMaxTimeLeft = std::chrono::days(36500);
constexpr Duration kDefaultOutageGrace = std::chrono::seconds(30);

}  // namespace

Timekeeper::Timekeeper(const Rules& rules, Moment created)
    : clock_(rules.clock),
      created_(created),
      opening_length_(rules.opening.size()),
      is_bot_{rules.BotOf(rules.opener()) != nullptr,
              rules.BotOf(Opponent(rules.opener())) != nullptr} {}

bool Timekeeper::SetOutages(const std::shared_ptr<const Outages>& outages) {
  if (outages_ == outages) return false;
  outages_ = outages;
  return true;
}

const Outages& Timekeeper::outages() const {
  static const Outages none;
  return outages_ ? *outages_ : none;
}

Timing Timekeeper::TimingAt(Moment now) const {
  const TurnClock turn = ClockOfTurn(timings_.size());
  const Duration allowed = Allowed(timings_.size()).value_or(Duration::zero());
  const Duration served = outages().Elapsed({turn.start}, now);
  // A timeout may be recorded long after the deadline, where the turn really ended.
  return {.charge = std::min(outages().Elapsed(turn, now), allowed),
          .next_turn_start = std::max(turn.start, now),
          .start_delay_left = std::max(turn.delay - served, Duration::zero())};
}

Timing Timekeeper::InferTiming(const Entry& entry) const {
  const TurnClock turn = ClockOfTurn(timings_.size());
  const Duration allowed = Allowed(timings_.size()).value_or(Duration::zero());
  const Duration ran = entry.time - turn.runs_from();  // Negative within the delay.
  // Those versions took a late move or take-back only after an outage, and charged nothing for it.
  const bool was_free = ran > allowed && !entry.ends_game();
  return {.charge = was_free ? Duration::zero() : std::clamp(ran, Duration::zero(), allowed),
          .next_turn_start = {turn.start.outages_before, entry.time},
          .start_delay_left = std::max(-ran, Duration::zero())};
}

void Timekeeper::Add(const Entry& entry, Timing timing) {
  const size_t length = timings_.size();
  Duration left = LeftOnTurn(length) - timing.charge;
  if (entry.kind == Entry::Kind::kMove && length >= opening_length_) {
    if (Allowed(length)) left += clock_.increment;
    first_move_[length % 2] = std::min(first_move_[length % 2], length);
  }
  left_after_.push_back(std::clamp(left, Duration::zero(), kMaxTimeLeft));
  timings_.push_back(timing);
}

void Timekeeper::Truncate(size_t length) {
  timings_.resize(length);
  left_after_.resize(length);
  for (size_t& index : first_move_) {
    if (index >= length) index = kNotYet;
  }
}

TurnClock Timekeeper::ClockOfTurn(size_t length) const {
  const bool has_own_grace = clock_.outage_grace > Duration::zero();
  const Duration grace = has_own_grace ? clock_.outage_grace : kDefaultOutageGrace;
  if (length == 0) return {created_, clock_.start_delay, grace};
  return {timings_[length - 1].next_turn_start, timings_[length - 1].start_delay_left, grace};
}

std::optional<Time> Timekeeper::FirstDeadline(size_t length) const {
  const std::optional<Duration> allowed = Allowed(length);
  if (!allowed) return std::nullopt;
  return ClockOfTurn(length).runs_from() + *allowed;
}

std::optional<Moment> Timekeeper::Deadline(size_t length) const {
  const std::optional<Duration> allowed = Allowed(length);
  if (!allowed) return std::nullopt;
  return outages().Deadline(ClockOfTurn(length), *allowed);
}

std::array<Duration, 2> Timekeeper::TimeLeft(size_t length) const {
  std::array<Duration, 2> left;
  left[length % 2] = LeftOnTurn(length);
  left[(length + 1) % 2] = LeftOnTurn(length + 1);
  return left;
}

std::optional<Duration> Timekeeper::Allowed(size_t length) const {
  if (is_bot_[length % 2]) return std::nullopt;
  if (clock_.untimed_first_move && length <= first_move_[length % 2]) return std::nullopt;
  Duration allowed = Duration::max();
  if (clock_.per_move > Duration::zero()) allowed = clock_.per_move;
  if (clock_.total > Duration::zero()) allowed = std::min(allowed, LeftOnTurn(length));
  return allowed;
}

Duration Timekeeper::LeftOnTurn(size_t length) const {
  return length < 2 ? clock_.total : left_after_[length - 2];
}

}  // namespace tictactoe::service
