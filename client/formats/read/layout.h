#pragma once

// Whether the lines of a native script are the moves of one game, or each a game. That is decided
// once for the whole file, since many a line could be either.

#include <string>

#include "client/formats/record.h"

namespace tictactoe::formats {

enum class Layout {
  kMovesALine,
  kColumnsALine,  // Each line of numbers is a game, as a solver of Connect Four lists them.
  kCellsALine,    // Each line of cells is a game.
};

// `text` is normalized, and `rules` are the command line's.
Layout LayoutOf(absl::string_view text, const StatedRules& rules);

// The digits of `4453`, `4 4 5 3`, or `4453 -2` with a solver's score. Empty for any other line.
std::string ColumnDigits(absl::string_view line);

}  // namespace tictactoe::formats
