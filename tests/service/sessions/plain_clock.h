#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "service/engine/rules.h"

namespace tictactoe::service {

// A game's clocks as docs/rules.md describes them. They tick, where the engine's calculate.
class PlainClock {
 public:
  explicit PlainClock(const Clock& clock)
      : left{clock.total, clock.total}, clock_(clock), start_delay_(clock.start_delay) {}

  // One second goes by, in which a move could be made.
  void Tick() {
    if (start_delay_ <= Duration() && grace_ <= Duration()) used_ += kSecond;
    start_delay_ -= kSecond;
    grace_ -= kSecond;
  }
  void Outage() { grace_ = clock_.outage_grace == Duration() ? 30 * kSecond : clock_.outage_grace; }

  // How long until the player on turn loses. Nothing if they can't.
  std::optional<Duration> UntilDeadline(Player on_turn) const {
    if (!IsTimed(on_turn)) return std::nullopt;
    return std::max({start_delay_, grace_, Duration()}) + Allowed(on_turn) - used_;
  }

  void EndTurn(Player on_turn, bool by_move) {
    if (IsTimed(on_turn)) {
      left[IndexOf(on_turn)] +=
          (by_move ? clock_.increment : Duration()) - std::min(used_, Allowed(on_turn));
    }
    if (by_move) has_moved_[IndexOf(on_turn)] = true;
    used_ = grace_ = Duration();
  }

  std::array<Duration, 2> left;

 private:
  static constexpr Duration kSecond = std::chrono::seconds(1);

  bool IsTimed(Player player) const {
    return has_moved_[IndexOf(player)] || !clock_.untimed_first_move;
  }
  Duration Allowed(Player player) const {
    if (clock_.total == Duration()) return clock_.per_move;
    if (clock_.per_move == Duration()) return left[IndexOf(player)];
    return std::min(clock_.per_move, left[IndexOf(player)]);
  }

  const Clock clock_;
  Duration start_delay_;  // What is left of it, as of the grace.
  Duration grace_{};
  Duration used_{};  // Of this turn.
  std::array<bool, 2> has_moved_{};
};

}  // namespace tictactoe::service
