#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "service/engine/game_status.h"
#include "service/engine/outages.h"

namespace tictactoe::service {

// One step of a game's log. It is kept to 16 bytes, since a game may have a million.
struct Entry {
  enum class Kind : uint8_t {
    kMove,      // Places the player's mark in the cell.
    kTakeBack,  // Lifts that mark again.
    kEnding,    // Ends a game that the board didn't decide. The player, if any, has lost.
  };

  // The move must be on the board.
  static Entry Of(Move move, Time time) {
    return {time, move.player, static_cast<int16_t>(move.cell.row),
            static_cast<int16_t>(move.cell.col)};
  }

  bool operator==(const Entry&) const = default;
  Move move() const { return {{row, col}, player}; }
  bool takes_back() const { return kind == Kind::kTakeBack; }
  bool ends_game() const { return kind == Kind::kEnding; }

  Time time;
  Player player = Player::kNobody;
  int16_t row = 0;
  int16_t col = 0;
  Kind kind = Kind::kMove;
  EndReason end_reason = EndReason::kNone;  // Only for an ending.
};

// What an entry of a timed game did to the clocks. This is stored, so that loading judges no time.
struct Timing {
  Duration charge{};       // To the player who was on turn.
  Moment next_turn_start;  // The entry's own time, unless the wall clock has jumped back.
  Duration start_delay_left{};
};

// What an ending has that doesn't fit in its entry.
struct EndingDetails {
  std::string note;
  std::optional<Move> illegal_move;  // The move that lost, so that a retry of it is recognised.

  bool operator==(const EndingDetails&) const = default;
};

}  // namespace tictactoe::service
