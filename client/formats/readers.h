#pragma once

// How each format but the native one is recognised and read.

#include "client/formats/script.h"

namespace tictactoe::formats {

// Examples of LeetCode's problem 348: an array of calls such as `["TicTacToe","move"]`, one of
// their arguments such as `[[3],[0,0,1]]`, and perhaps one of outputs, amid any other text.
bool HasLeetCodeInput(absl::string_view text);
absl::StatusOr<std::vector<ScriptGame>> ReadLeetCode(absl::string_view text);

// Piskvork's game records, `.psq`, as the Gomocup tournament publishes them. ReadPsq requires
// IsPsq.
bool IsPsq(absl::string_view text);
absl::StatusOr<std::vector<ScriptGame>> ReadPsq(absl::string_view text);

// Tables: a header that names `row`, `col` and perhaps `player`, then a move a record.
enum class HeaderMatch {
  kComplete,  // Names both row and col.
  kPartial,   // Names any of the columns. ReadTable says which is missing.
};

struct TableStart {
  absl::string_view text;
  char delimiter = ',';
  int header_line = 0;
};

// The result points into `text`.
std::optional<TableStart> FindTable(absl::string_view text, HeaderMatch match);

absl::StatusOr<std::vector<ScriptGame>> ReadTable(const TableStart& start);

}  // namespace tictactoe::formats
