#pragma once

// Moves as people write them. All text here is normalized, and `line` is for errors.

#include <optional>
#include <vector>

#include "client/formats/notation/words.h"
#include "client/formats/record.h"

namespace tictactoe::formats {

// More numbers in a row than a move can have: its row, its column and its player.
inline constexpr size_t kMoreThanAMove = 4;

// A cell such as `h8`, in either case. Nothing for any other field.
std::optional<Move> LetteredCell(absl::string_view field);

// An empty `player` is whoever is next.
absl::StatusOr<Move> ParseMove(int line, absl::string_view row, absl::string_view col,
                               absl::string_view player);

// Removes a move's number, as in `3.`, `3)` or `Move 3:`, from the start of the text.
std::optional<int> TakeMoveNumber(absl::string_view& text);

// Whether the text starts as moves do, however it goes on.
bool StartsAsMoves(absl::string_view text);

// Reads `0 2 X`, `X (0, 2)`, `3. h8 i9`, `h8i9h9`, `(0, 0) (1, 1)` or `0,0 1,1`.
absl::StatusOr<std::vector<Move>> ParseMoves(int line, absl::string_view text);

// The numbers of `4453`, `4 4 5 3` or `[4, 4, 5, 3]`. Empty for any other text.
std::vector<absl::string_view> BareNumbers(absl::string_view text);

// Adds a drop for each digit. They count from 1, as solvers of Connect Four write them.
absl::Status AddStringOfColumns(int line, absl::string_view digits, bool gravity, Record& game);

// At least one cell, each as `h8` or as a row and a column.
absl::StatusOr<std::vector<Move>> ParseOpening(int line, absl::string_view text);

}  // namespace tictactoe::formats
