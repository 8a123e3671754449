#include "service/engine/rules.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/engine/position.h"
#include "service/engine/renju.h"

namespace tictactoe::service {
namespace {

constexpr int kClassicSide = 3;
constexpr int kRenjuSide = 15;
constexpr int kMaxRenjuSide = 25;
// Two bots may well fill their board, and each move costs a search.
constexpr int kMaxAreaForTwoBots = 10'000;
constexpr Duration kMaxClockDuration = std::chrono::days(365);

absl::Status CheckRange(absl::string_view name, int value, int highest) {
  if (value >= 1 && value <= highest) return absl::OkStatus();
  return Refusal(reason::kInvalidRules, name, " ", value, " is outside 1..", highest);
}

bool KnowsWhoOpens(TurnOrder order) {
  return order == TurnOrder::kPlayerOneFirst || order == TurnOrder::kPlayerTwoFirst;
}

absl::Status CheckClock(const Clock& clock, TurnOrder turn_order) {
  for (const auto& [name, duration] : {std::pair{"per_move", clock.per_move},
                                       {"total", clock.total},
                                       {"increment", clock.increment},
                                       {"start_delay", clock.start_delay},
                                       {"outage_grace", clock.outage_grace}}) {
    if (duration < Duration::zero() || duration > kMaxClockDuration) {
      return Refusal(reason::kInvalidRules, "clock.", name, " is outside 0 to 365 days");
    }
  }
  if (clock.increment > Duration::zero() && clock.total == Duration::zero()) {
    return Refusal(reason::kInvalidRules, "clock.increment needs clock.total");
  }
  if (clock != Clock() && !clock.limits_time()) {
    const char* field = "untimed_first_move";
    if (clock.outage_grace > Duration::zero()) field = "outage_grace";
    if (clock.start_delay > Duration::zero()) field = "start_delay";
    return Refusal(reason::kInvalidRules, "clock.", field, " needs clock.per_move or clock.total");
  }
  if (clock.limits_time() && !KnowsWhoOpens(turn_order)) {
    return Refusal(reason::kInvalidRules,
                   "a clock must know whose turn it is: use PLAYER_ONE_FIRST or PLAYER_TWO_FIRST");
  }
  return absl::OkStatus();
}

absl::Status CheckRenju(const Rules& rules) {
  const auto needs = [](const auto&... what) {
    return Refusal(reason::kInvalidRules, "renju needs ", what...);
  };
  if (std::min(rules.rows, rules.cols) < kRenjuWinLength ||
      std::max(rules.rows, rules.cols) > kMaxRenjuSide) {
    return needs("sides of ", kRenjuWinLength, " to ", kMaxRenjuSide);
  }
  if (rules.win_length != kRenjuWinLength) return needs("a win_length of ", kRenjuWinLength);
  if (rules.turn_order != TurnOrder::kPlayerOneFirst) return needs("PLAYER_ONE_FIRST");
  if (rules.gravity || rules.exact_length)
    return needs(rules.gravity ? "gravity" : "exact_length", " to be off");
  return absl::OkStatus();
}

// The board's size must be valid.
absl::Status CheckBots(const Rules& rules) {
  if (!KnowsWhoOpens(rules.turn_order)) {
    return Refusal(reason::kInvalidRules,
                   "a bot must know whose turn it is: use PLAYER_ONE_FIRST or PLAYER_TWO_FIRST");
  }
  if (rules.bots.size() == 2 && rules.area() > kMaxAreaForTwoBots) {
    return Refusal(reason::kInvalidRules, "two bots may play on up to ", kMaxAreaForTwoBots,
                   " cells, and this board has ", rules.area());
  }
  return absl::OkStatus();
}

// The other rules must be valid.
absl::Status CheckOpening(const Rules& rules) {
  if (rules.opening_length() > kMaxOpeningLength) {
    return Refusal(reason::kInvalidRules, "an opening of ", rules.opening_length(),
                   " cells is longer than ", kMaxOpeningLength);
  }
  if (!KnowsWhoOpens(rules.turn_order)) {
    return Refusal(reason::kInvalidRules,
                   "an opening must know who plays it: use PLAYER_ONE_FIRST or PLAYER_TWO_FIRST");
  }
  Position position(rules);
  for (int index = 0; index < rules.opening_length(); ++index) {
    const Move move = rules.OpeningMove(index);
    if (const absl::Status foul = position.CheckLegal(move); !foul.ok()) {
      return Refusal(reason::kInvalidRules, "move ", index + 1, " of the opening is illegal (",
                     foul.message(), ")");
    }
    position.Place(move);
    if (position.winning_line() || position.full()) {
      return Refusal(reason::kInvalidRules, "move ", index + 1, " of the opening ends the game");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Rules> Resolve(Rules rules) {
  absl::Status status;
  if (rules.rows != 0) status.Update(CheckRange("rows", rules.rows, kMaxSide));
  if (rules.cols != 0) status.Update(CheckRange("cols", rules.cols, kMaxSide));

  if (rules.rows == 0) rules.rows = rules.cols;
  if (rules.rows == 0) rules.rows = rules.renju ? kRenjuSide : kClassicSide;
  if (rules.cols == 0) rules.cols = rules.rows;
  if (rules.win_length == 0)
    rules.win_length = rules.renju ? kRenjuWinLength : std::min(rules.rows, rules.cols);
  if (rules.turn_order == TurnOrder::kUnspecified) {
    const bool needs_opener =
        rules.clock.limits_time() || rules.renju || !rules.opening.empty() || !rules.bots.empty();
    rules.turn_order = needs_opener ? TurnOrder::kPlayerOneFirst : TurnOrder::kAlternate;
  }
  if (rules.renju) status.Update(CheckRenju(rules));
  status.Update(CheckRange("win_length", rules.win_length, std::max(rules.rows, rules.cols)));
  status.Update(CheckClock(rules.clock, rules.turn_order));
  if (status.ok() && !rules.bots.empty()) status = CheckBots(rules);
  if (status.ok() && !rules.opening.empty()) status = CheckOpening(rules);
  if (!status.ok()) return status;
  return rules;
}

}  // namespace tictactoe::service
