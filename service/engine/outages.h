#pragma once

#include <vector>

#include "service/engine/types.h"

namespace tictactoe::service {

// A point in time. The wall clock can jump back and show a time twice, so a moment also says which
// outage it follows.
struct Moment {
  int outages_before = 0;
  Time time;

  auto operator<=>(const Moment&) const = default;
};

// A time in which no server could take a move, or a jump of the wall clock. After a jump back, the
// end is earlier than the start.
struct Outage {
  int number = 0;  // Counts from 1.
  Time start;
  Time end;
};

// The clock of one turn. It runs once `delay` has been served since `start`. It stops for each
// outage, and for `grace` after it.
struct TurnClock {
  // If no outage comes first.
  Time runs_from() const { return start.time + delay; }

  Moment start;
  Duration delay{};
  Duration grace{};
};

// All of a store's outages, in order, and the arithmetic of time around them. A question costs one
// step for each outage that it spans, which is usually none.
class Outages {
 public:
  // Its number must be above latest().
  void Add(const Outage& outage);
  // The number of the last outage, or 0.
  int latest() const { return outages_.empty() ? 0 : outages_.back().number; }

  // Whether the moment was read during or after an outage that its reader had yet to learn of.
  bool MissedAnOutage(Moment moment) const;

  // When the clock has run for `allowed`, unless there is a further outage.
  Moment Deadline(TurnClock clock, Duration allowed) const;
  // How long the clock has run by `end`.
  Duration Elapsed(TurnClock clock, Moment end) const;

  // The moment's time as it would be had the wall clock never jumped back. A deadline on this scale
  // only ever moves later, so it can be indexed.
  Time Monotonic(Moment moment) const;

  // Goes back from `now` by `duration`, outages not counted. Whatever the wall clock did since, a
  // time that is lower than the result was read longer ago than that.
  Time Before(Moment now, Duration duration) const;

 private:
  // The index of the first outage after the moment.
  size_t FirstAfter(Moment moment) const;

  std::vector<Outage> outages_;
  std::vector<Duration> jumps_back_{Duration::zero()};  // Element n sums the first n outages'.
};

}  // namespace tictactoe::service
