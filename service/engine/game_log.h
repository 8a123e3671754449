#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "service/engine/game_status.h"

namespace tictactoe::service {

// A move or a take-back in a log. It is kept to 16 bytes, since a game may have a million.
struct PlayedMove {
  Time time;
  Player player = Player::kNobody;
  int16_t row = 0;
  int16_t col = 0;
  bool takes_back = false;  // It lifts this mark, instead of placing it.

  // The move must be on the board.
  static PlayedMove Of(Move move, Time time) {
    return {time, move.player, static_cast<int16_t>(move.cell.row),
            static_cast<int16_t>(move.cell.col)};
  }

  bool operator==(const PlayedMove&) const = default;
  Move move() const { return {{row, col}, player}; }
};

// The end of a game that the board didn't decide. A line or a full board needs no entry.
struct Ending {
  Time time;
  EndReason reason = EndReason::kResignation;
  Player loser = Player::kNobody;  // Nobody for a draw or an abort.
  std::string note;
  std::optional<Move> illegal_move;  // The one that lost, so that its retry can be told.

  bool operator==(const Ending&) const = default;
};

// A game's entries, or its latest ones: moves, and then at most one ending.
struct GameLog {
  std::vector<PlayedMove> moves;
  std::optional<Ending> ending;

  bool operator==(const GameLog&) const = default;
  int length() const { return static_cast<int>(moves.size()) + (ending ? 1 : 0); }
  bool empty() const { return length() == 0; }

  // The entries that follow the first `count`.
  GameLog After(int count) const {
    if (count >= length()) return {};
    return {{moves.begin() + count, moves.end()}, ending};
  }
};

}  // namespace tictactoe::service
