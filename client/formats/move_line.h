#pragma once

// Moves as people write them: `0 2 X`, `X (0, 2)`, `3. h8 i9`, `h8i9h9`, `(0, 0) (1, 1)`, `0 2 ->
// 1`.

#include <optional>
#include <vector>

#include "client/formats/fields.h"

namespace tictactoe::formats {

// Removes a move's number, as in `3.`, `3)` or `Move 3:`, from the start of the text.
std::optional<int> TakeMoveNumber(absl::string_view& text);

// Whether the text starts as moves do, however it goes on.
bool StartsAsMoves(absl::string_view text);

// Adds the moves, and an expectation if a winner follows `->`.
absl::Status ReadMoves(int line, absl::string_view text, std::vector<Step>& steps);

// The digits of a game of Connect Four such as `4453`, `4 4 5 3`, or `4453 -2` with a solver's
// score. Empty for any other text.
// A short one with a score could be a move, unless it is `among_others`.
std::string ColumnDigits(absl::string_view text, bool among_others = false);

// Adds a drop for each of those digits, which count from 1. The game must have gravity.
absl::Status ReadColumns(int line, absl::string_view digits, const Reading& reading,
                         ScriptGame& game);

// Adds all of a game's moves, from a string of columns or of cells.
absl::Status ReadWholeGame(int line, absl::string_view text, const Reading& reading,
                           ScriptGame& game);

}  // namespace tictactoe::formats
