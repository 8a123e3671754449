#pragma once

#include <array>
#include <vector>

#include "absl/types/span.h"
#include "service/engine/entry.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// The clock arithmetic of a game in which each entry passes the turn, as a take-back does too.
// All time comes from the log, never from a clock, and each question is answered in O(1) for any
// prefix of that log.
class Timekeeper {
 public:
  Timekeeper(const Rules& rules, Time create_time);

  // Ends the turn that followed `moves`. Must be called once for each entry, in order.
  void Charge(absl::Span<const Entry> moves, const Entry& entry);
  // Forgets the entries after the first `length`.
  void Truncate(size_t length) { left_after_.resize(length); }

  // When the player on turn after `moves` runs out of time.
  Time Deadline(absl::Span<const Entry> moves) const;
  // The same, put off by the outage grace if that turn began before `serving_since`.
  Time DeadlineWithGrace(absl::Span<const Entry> moves, Time serving_since) const;
  // What remains of the totals after so many entries: the opener's, then the other player's.
  std::array<Duration, 2> TimeLeft(size_t length) const;

  size_t heap_bytes() const { return left_after_.capacity() * sizeof(Duration); }

 private:
  Time TurnStart(absl::Span<const Entry> moves) const;
  // The total of the player who is on turn after so many entries.
  Duration LeftOnTurn(size_t length) const;

  Clock clock_;
  Time start_;
  size_t opening_length_;
  std::vector<Duration> left_after_;  // For each entry, the total left to whoever was on turn.
};

}  // namespace tictactoe::service
