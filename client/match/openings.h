#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::match {

using Opening = std::vector<v1::Cell>;

// Reads a file with an opening a line: `h8i9h9`, or `0,0, 1,-1` as x,y offsets from the centre.
// Errors start with a line number and a colon.
absl::StatusOr<std::vector<Opening>> ReadOpenings(absl::string_view bytes, int rows, int cols);

}  // namespace tictactoe::match
