#pragma once

#include <array>
#include <optional>
#include <string>

#include "service/engine/types.h"

namespace tictactoe::service {

enum class GameState : uint8_t { kInProgress, kWon, kDrawn, kAborted };

enum class EndReason : uint8_t {
  kNone,
  kLine,
  kBoardFull,
  kResignation,
  kTimeout,
  kAgreedDraw,
  kForfeit,
  kAborted,
  kIllegalMove
};

enum class OfferKind : uint8_t { kDraw, kTakeBack };

struct OpenOffer {
  Player player = Player::kNobody;  // Who made it.
  OfferKind kind = OfferKind::kDraw;

  bool operator==(const OpenOffer&) const = default;
};

struct GameStatus {
  Player winner = Player::kNobody;
  EndReason end_reason = EndReason::kNone;
  Player next_player = Player::kNobody;  // Nobody when either may move, or neither.
  int move_count = 0;
  std::optional<Line> winning_line;
  std::optional<Time> turn_deadline;
  std::optional<std::array<Duration, 2>> time_left;  // Player 1's, then player 2's.
  std::optional<Cell> last_cell;                     // With gravity only.
  int taken_back = 0;
  std::optional<OpenOffer> offer;  // A Game never sets this. Offers::AddTo does.
  std::string note;
  Time end_time;  // Only once the game is over.

  bool operator==(const GameStatus&) const = default;
  bool over() const { return end_reason != EndReason::kNone; }
  GameState state() const {
    if (!over()) return GameState::kInProgress;
    if (end_reason == EndReason::kAborted) return GameState::kAborted;
    return winner == Player::kNobody ? GameState::kDrawn : GameState::kWon;
  }
};

}  // namespace tictactoe::service
