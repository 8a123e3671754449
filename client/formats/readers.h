#pragma once

// How each format but the native one is recognised and read.

#include "client/formats/fields.h"

namespace tictactoe::formats {

// Examples of LeetCode's problem 348: an array of calls such as `["TicTacToe","move"]`, one of
// their arguments such as `[[3],[0,0,1]]`, and perhaps one of outputs, amid any other text.
bool HasLeetCodeInput(absl::string_view text);
Games ReadLeetCode(absl::string_view text);

// Its older form, which is code: `new TicTacToe(3)`, and `toe.move(0, 0, 1); -> Returns 0`.
bool HasLeetCodeCalls(absl::string_view text);
Games ReadLeetCodeCalls(absl::string_view text, Reading& reading);

// Piskvork's game records, `.psq`, as the Gomocup tournament publishes them. ReadPsq requires
// IsPsq.
bool IsPsq(absl::string_view text);
Games ReadPsq(absl::string_view text, Reading& reading);

// The Smart Game Format. ReadSgf requires IsSgf.
bool IsSgf(absl::string_view text);
Games ReadSgf(absl::string_view text, Reading& reading);

// JSON and JSON Lines.
struct JsonValue;
Games ReadJson(const std::vector<JsonValue>& values, Reading& reading);

// Tables: a header that names the columns, then a move a record.
enum class HeaderMatch {
  kPlain,     // It has the very names row and col.
  kComplete,  // It names all that a move needs.
  kPartial,   // It names some of that. ReadTable says what is missing.
};

struct TableStart {
  absl::string_view text;
  char delimiter = ',';
  int header_line = 0;
};

// The result points into `text`.
std::optional<TableStart> FindTable(absl::string_view text, HeaderMatch match, ReadOptions options);
Games ReadTable(const TableStart& start, Reading& reading);

// Takes any rule from a line above a table's header.
absl::Status ReadTitle(int line, absl::string_view text, StatedRules& rules, Reading& reading);

}  // namespace tictactoe::formats
