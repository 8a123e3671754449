#pragma once

#include <array>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// The clock arithmetic of a game whose players take strict turns. It reads no clock: all time
// comes from the log, and each question is answered in O(1) for any start of that log.
class Timekeeper {
 public:
  Timekeeper(const Clock& clock, Time create_time);

  // Charges the log's last entry to whoever was on turn. Call it once for each entry, in order.
  void Charge(absl::Span<const Entry> log);
  void RefundLast() { left_after_.pop_back(); }

  // When the player on turn after `log` runs out of time.
  Time Deadline(absl::Span<const Entry> log) const;
  // What remains of the totals after so many entries: the opener's, then the other player's.
  std::array<Duration, 2> TimeLeft(size_t length) const;

 private:
  Time TurnStart(absl::Span<const Entry> log) const;
  Duration LeftOnTurn(size_t length) const;

  Clock clock_;
  Time start_;
  std::vector<Duration> left_after_;  // For each entry, of the player who was on turn.
};

}  // namespace tictactoe::service
