#pragma once

// How each format but the native one is recognised and read. A reader only turns text into records
// or rows, and requires that its format has been recognised. `typed` is a file's text as it was
// decoded, and `text` is the same normalized.

#include <optional>

#include "client/formats/reading.h"
#include "client/formats/rows/names.h"

namespace tictactoe::formats {

// The Smart Game Format, whose files name their own character sets.
bool IsSgf(absl::string_view text);
absl::StatusOr<std::string> SgfCharset(absl::string_view bytes);
Records ReadSgf(absl::string_view typed, Reading& reading);

// Piskvork's game records, `.psq`, as the Gomocup tournament publishes them.
bool IsPsq(absl::string_view text);
Records ReadPsq(absl::string_view typed, Reading& reading);

// Tags such as `[Black "ada"]`, and then moves: PGN's layout, in which PlayOK saves games.
bool IsPgn(absl::string_view text);
Records ReadPgn(absl::string_view typed, Reading& reading);

// JSON and JSON Lines.
bool IsJson(absl::string_view text);
Records ReadJson(absl::string_view typed, Reading& reading);

// A header that names the columns, then a move or a game a row.
std::optional<int> HeaderLine(absl::string_view typed, absl::string_view text,
                              const ReadOptions& options);
Records ReadTable(absl::string_view typed, Reading& reading);
// Takes any rule from a line above a table's header.
absl::Status ReadTitle(int line, absl::string_view typed, StatedRules& rules, Reading& reading);

// Examples of LeetCode's problem 348: an array of calls such as `["TicTacToe","move"]`, one of
// their arguments such as `[[3],[0,0,1]]`, and perhaps one of outputs, amid any other text.
bool HasLeetCodeArrays(absl::string_view text);
Records ReadLeetCodeArrays(absl::string_view typed, Reading& reading);

// Its older form, which is code: `new TicTacToe(3)`, and `toe.move(0, 0, 1); -> Returns 0`.
bool HasLeetCodeCalls(absl::string_view text);
Records ReadLeetCodeCalls(absl::string_view typed, Reading& reading);

}  // namespace tictactoe::formats
