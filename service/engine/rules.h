#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "service/engine/types.h"

namespace tictactoe::service {

inline constexpr int kMaxSide = 1000;
inline constexpr int kMaxOpeningLength = 1024;

enum class TurnOrder : uint8_t {
  kUnspecified,
  kAlternate,
  kPlayerOneFirst,
  kPlayerTwoFirst,
  kFree
};

// A zero duration is one that doesn't apply, except that a zero outage_grace is the default one.
struct Clock {
  Duration per_move{};
  Duration total{};
  Duration increment{};
  Duration start_delay{};
  Duration outage_grace{};
  bool untimed_first_move = false;

  auto operator<=>(const Clock&) const = default;
  bool limits_time() const { return per_move > Duration::zero() || total > Duration::zero(); }
};

enum class BotLevel : uint8_t { kEasy, kMedium, kBest, kRandom };

// A side that the server plays. It has no clock.
struct Bot {
  Player player = Player::kNobody;
  BotLevel level = BotLevel::kBest;
  std::optional<int64_t> seed;

  auto operator<=>(const Bot&) const = default;
};

struct Rules {
  int rows = 0;
  int cols = 0;
  int win_length = 0;
  bool exact_length = false;
  TurnOrder turn_order = TurnOrder::kUnspecified;
  Clock clock;
  bool gravity = false;
  bool renju = false;
  bool illegal_move_loses = false;
  std::vector<Cell> opening;
  std::vector<Bot> bots;  // At most one for each player, player 1's first.

  auto operator<=>(const Rules&) const = default;
  int area() const { return rows * cols; }
  bool Contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  bool Wins(Player player, int run_length) const {
    const bool exact = exact_length || (renju && player == Player::kOne);
    return exact ? run_length == win_length : run_length >= win_length;
  }
  // Null if the player is no bot.
  const Bot* BotOf(Player player) const {
    for (const Bot& bot : bots) {
      if (bot.player == player) return &bot;
    }
    return nullptr;
  }
  // Who moves first, in a game whose order says.
  Player opener() const {
    return turn_order == TurnOrder::kPlayerTwoFirst ? Player::kTwo : Player::kOne;
  }
  int opening_length() const { return static_cast<int>(opening.size()); }
  // The move that the opening's cell of that index stands for.
  Move OpeningMove(int index) const {
    return {opening[index], index % 2 == 0 ? opener() : Opponent(opener())};
  }
};

// Fills in the defaults for what is left at zero, or says what is INVALID_RULES.
// Everything else in the engine takes only rules that came out of here.
absl::StatusOr<Rules> Resolve(Rules rules);

}  // namespace tictactoe::service
