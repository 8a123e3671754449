#pragma once

#include "absl/status/statusor.h"
#include "service/engine/types.h"

namespace tictactoe::service {

inline constexpr int kMaxSide = 1000;

enum class TurnOrder : uint8_t {
  kUnspecified,
  kAlternate,
  kPlayerOneFirst,
  kPlayerTwoFirst,
  kFree
};

// A zero duration is one that doesn't apply.
struct Clock {
  Duration per_move{};
  Duration total{};
  Duration increment{};
  Duration start_delay{};

  bool operator==(const Clock&) const = default;
  bool limits_time() const { return per_move > Duration::zero() || total > Duration::zero(); }
};

struct Rules {
  int rows = 0;
  int cols = 0;
  int win_length = 0;
  bool exact_length = false;
  TurnOrder turn_order = TurnOrder::kUnspecified;
  Clock clock;

  bool operator==(const Rules&) const = default;
  int area() const { return rows * cols; }
  bool Contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  bool Wins(int run_length) const {
    return exact_length ? run_length == win_length : run_length >= win_length;
  }
};

// Fills in the defaults for what `asked` leaves at zero, or says what is INVALID_RULES.
// Everything else in the engine takes only rules that came out of here.
absl::StatusOr<Rules> Resolve(Rules asked);

}  // namespace tictactoe::service
