#include "service/engine/rules.h"

#include <algorithm>

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr int kClassicSide = 3;
constexpr Duration kMaxClockDuration = std::chrono::days(365);

absl::Status CheckRange(absl::string_view name, int value, int highest) {
  if (value >= 1 && value <= highest) return absl::OkStatus();
  return Refusal(reason::kInvalidRules, name, " ", value, " is outside 1..", highest);
}

absl::Status CheckClock(const Clock& clock, TurnOrder turn_order) {
  for (const auto& [name, duration] : {std::pair{"per_move", clock.per_move},
                                       {"total", clock.total},
                                       {"increment", clock.increment},
                                       {"start_delay", clock.start_delay}}) {
    if (duration < Duration::zero() || duration > kMaxClockDuration) {
      return Refusal(reason::kInvalidRules, "clock.", name, " is outside 0 to 365 days");
    }
  }
  if (clock.increment > Duration::zero() && clock.total == Duration::zero()) {
    return Refusal(reason::kInvalidRules, "clock.increment needs clock.total");
  }
  if (clock.start_delay > Duration::zero() && !clock.limits_time()) {
    return Refusal(reason::kInvalidRules, "clock.start_delay needs clock.per_move or clock.total");
  }
  if (clock.limits_time() &&
      (turn_order == TurnOrder::kAlternate || turn_order == TurnOrder::kFree)) {
    return Refusal(reason::kInvalidRules,
                   "a clock must know whose turn it is: use PLAYER_ONE_FIRST or PLAYER_TWO_FIRST");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Rules> Resolve(Rules asked) {
  absl::Status status;
  if (asked.rows != 0) status.Update(CheckRange("rows", asked.rows, kMaxSide));
  if (asked.cols != 0) status.Update(CheckRange("cols", asked.cols, kMaxSide));

  Rules rules = asked;
  if (rules.rows == 0) rules.rows = asked.cols == 0 ? kClassicSide : asked.cols;
  if (rules.cols == 0) rules.cols = rules.rows;
  if (rules.win_length == 0) rules.win_length = std::min(rules.rows, rules.cols);
  if (rules.turn_order == TurnOrder::kUnspecified) {
    rules.turn_order =
        rules.clock.limits_time() ? TurnOrder::kPlayerOneFirst : TurnOrder::kAlternate;
  }
  status.Update(CheckRange("win_length", rules.win_length, std::max(rules.rows, rules.cols)));
  status.Update(CheckClock(rules.clock, rules.turn_order));
  if (!status.ok()) return status;
  return rules;
}

}  // namespace tictactoe::service
