#pragma once

#include <array>
#include <optional>

#include "service/engine/types.h"

namespace tictactoe::service {

enum class GameState : uint8_t { kInProgress, kWon, kDrawn };

enum class EndReason : uint8_t { kNone, kLine, kBoardFull, kResignation, kTimeout };

struct GameStatus {
  Player winner = Player::kNobody;
  EndReason end_reason = EndReason::kNone;
  Player next_player = Player::kNobody;  // Nobody when either may move, or neither.
  int move_count = 0;
  std::optional<Line> winning_line;
  std::optional<Time> turn_deadline;
  std::optional<std::array<Duration, 2>> time_left;  // Player 1's, then player 2's.

  bool operator==(const GameStatus&) const = default;
  bool over() const { return end_reason != EndReason::kNone; }
  GameState state() const {
    if (!over()) return GameState::kInProgress;
    return winner == Player::kNobody ? GameState::kDrawn : GameState::kWon;
  }
};

}  // namespace tictactoe::service
