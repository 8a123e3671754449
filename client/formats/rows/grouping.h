#pragma once

#include <vector>

#include "client/formats/rows/columns.h"

namespace tictactoe::formats {

// A game's rows, in the order of its moves. It is never empty.
using GameRows = std::vector<Row>;

// Parts the rows that are wanted into games, in the order in which those first appear.
absl::StatusOr<std::vector<GameRows>> GroupIntoGames(const Columns& columns, Reading& reading);

// Whether the row is a move, however damaged.
bool HasMove(const Columns& columns, Row row);

}  // namespace tictactoe::formats
