#pragma once

// What a game's rows say beside its moves: its rules, its players and its result.

#include "client/formats/rows/grouping.h"

namespace tictactoe::formats {

// They go over those that `rules` has.
absl::Status ReadRules(const Columns& columns, const GameRows& rows, Reading& reading,
                       StatedRules& rules);

absl::Status ReadPlayersAndDate(const Columns& columns, const GameRows& rows, Reading& reading,
                                Record& game);

// The side that makes the row's move, or 0 if it doesn't say. It may name the game's players too.
absl::StatusOr<int> ReadSide(const Columns& columns, Row row, Reading& reading, Record& game);

// The column that has the winner after each move of this game, if one has. A column that is the
// same on every row, or is on the first alone, has the final result instead.
const Column* ColumnOfWinnersSoFar(const Columns& columns, const GameRows& rows);
// Adds the expectation that the row has in that column.
void ReadWinnerSoFar(const Columns& columns, const Column& column, Row row, Reading& reading,
                     Record& game);

// Gives the game its result and note, or warns that it couldn't. Its players must have been read.
void ReadResult(const Columns& columns, const GameRows& rows, Reading& reading, Record& game);

}  // namespace tictactoe::formats
