#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "service/engine/entry.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// The clock arithmetic of a game in which each entry passes the turn, as a take-back does too.
// A `length` names the turn that follows so many entries, and may be that of any past turn.
class Timekeeper {
 public:
  Timekeeper(const Rules& rules, Moment created);

  // There are none to begin with. Returns true if these are not the ones that it had.
  bool SetOutages(const std::shared_ptr<const Outages>& outages);
  const Outages& outages() const;

  // The timing of an entry that ends the present turn at `now`.
  Timing TimingAt(Moment now) const;
  // The timing of a next entry that has none: an opening's, or one of schema version 1 or 2.
  Timing InferTiming(const Entry& entry) const;
  // Ends the present turn. Must be called once for each entry, in order.
  void Add(const Entry& entry, Timing timing);
  // Forgets the entries after the first `length`.
  void Truncate(size_t length);
  absl::Span<const Timing> timings() const { return timings_; }

  TurnClock ClockOfTurn(size_t length) const;
  // The turn's deadline as it was set when the turn began. Nothing if the turn is untimed.
  std::optional<Time> FirstDeadline(size_t length) const;
  // The same, as the outages since have moved it.
  std::optional<Moment> Deadline(size_t length) const;
  // What remains of the totals as the turn begins: the opener's, then the other player's.
  std::array<Duration, 2> TimeLeft(size_t length) const;

  size_t heap_bytes() const {
    return timings_.capacity() * sizeof(Timing) + left_after_.capacity() * sizeof(Duration);
  }

 private:
  // How long the turn may take. Nothing if it is untimed.
  std::optional<Duration> Allowed(size_t length) const;
  // The total of the player who is on turn.
  Duration LeftOnTurn(size_t length) const;

  static constexpr size_t kNotYet = SIZE_MAX;

  Clock clock_;
  Moment created_;
  size_t opening_length_;
  std::array<bool, 2> is_bot_;              // The opener's first.
  std::shared_ptr<const Outages> outages_;  // May be null.
  std::vector<Timing> timings_;             // For each entry.
  std::vector<Duration> left_after_;  // For each entry, the total left to whoever was on turn.
  // The index in the log of each player's first move beyond the opening, the opener's first.
  std::array<size_t, 2> first_move_{kNotYet, kNotYet};
};

}  // namespace tictactoe::service
