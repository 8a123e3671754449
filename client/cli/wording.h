#pragma once

// The API's values in words, for a person.

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

// "X" or "O".
std::string MarkOf(int player);

// "1 move", "2 moves".
std::string Count(int64_t count, absl::string_view noun);

// "Game k3J9xQ2mW7ab: 3x3, 3 in a row".
std::string Heading(const v1::Game& game);

// "X won after 7 moves".
std::string Describe(const v1::GameStatus& status);

// "  7. X (2, 1)".
std::string MoveLine(int number, int row, int col, int player);

}  // namespace tictactoe::cli
