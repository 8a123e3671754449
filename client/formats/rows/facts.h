#pragma once

// What a game's rows say beside its moves.

#include "client/formats/rows/grouping.h"

namespace tictactoe::formats {

absl::Status ReadRules(const Rows& rows, const Columns& columns, const GameRows& game_rows,
                       Reading& reading, StatedRules& rules);

// Whether the column has the winner so far. One that is the same on every row of the game, or is on
// the first alone, has the final result.
bool HasResultsSoFar(const Rows& rows, const Column& column, const GameRows& game_rows);

// Gives the game its result and note, or warns that it couldn't. Its players must have been read.
void ReadResult(const Rows& rows, const Columns& columns, const GameRows& game_rows,
                Reading& reading, Record& game);

}  // namespace tictactoe::formats
