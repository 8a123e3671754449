#pragma once

// Writes games in each format. A game's steps are moves, each with its row, column and player, and
// take-backs of one move.

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/record.h"

namespace tictactoe::formats {

// A native script, which ends by expecting the result. Any title is a comment on the first line.
std::string WriteNative(const Record& game, absl::string_view title = "");

// For five in a row, with a stated size. Each fails, with the reason, if other programs would read
// the game as a different one.
absl::StatusOr<std::string> WritePsq(const Record& game);
absl::StatusOr<std::string> WriteSgf(const Record& game, absl::string_view name);

// One line of CSV, in which no cell is a formula to a spreadsheet.
std::string WriteCsvLine(const std::vector<std::string>& cells);

}  // namespace tictactoe::formats
