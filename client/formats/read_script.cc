#include "client/formats/script.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/formats/fields.h"
#include "client/formats/native.h"
#include "client/formats/readers.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

// LeetCode's arrays may sit in the `#` comments of a program, or of a native script.
bool IsLeetCode(absl::string_view text) {
  if (!HasLeetCodeInput(text)) return false;
  std::string uncommented;
  int native_lead = 0;  // Native statements less other lines.
  for (Lines lines(text); lines.Next();) {
    const absl::string_view statement = WithoutComment(lines.text());
    if (statement.empty()) continue;
    native_lead += IsNativeLine(statement) ? 1 : -1;
    absl::StrAppend(&uncommented, statement, "\n");
  }
  return uncommented.empty() || native_lead < 0 || HasLeetCodeInput(uncommented);
}

absl::StatusOr<std::vector<ScriptGame>> ReadGames(absl::string_view bytes) {
  if (bytes.size() > kMaxScriptBytes) {
    return ErrorAt(1, "the file is over the limit of ", kMaxScriptBytes >> 20, " MiB");
  }
  const absl::StatusOr<std::string> typed = DecodeText(bytes);
  if (!typed.ok()) return typed.status();
  const std::string text = FoldPunctuation(*typed);

  // Before tables, because the code around an example can hold `move(self, row, col, player)`.
  if (IsLeetCode(text)) return ReadLeetCode(text);
  // As typed first, so that a full-width comma or a curly quote in a note splits no cell.
  std::optional<TableStart> table = FindTable(*typed, HeaderMatch::kComplete);
  if (!table && text != *typed) table = FindTable(text, HeaderMatch::kComplete);
  if (table) return ReadTable(*table);
  if (IsPsq(text)) return ReadPsq(text);

  absl::StatusOr<std::vector<ScriptGame>> games = ReadNative(text);
  if (games.ok()) return games;
  // A header that lacks a column explains the failure better than the title above it does.
  table = FindTable(text, HeaderMatch::kPartial);
  return table ? ReadTable(*table) : games;
}

}  // namespace

absl::StatusOr<std::vector<ScriptGame>> ReadScript(absl::string_view name,
                                                   absl::string_view bytes) {
  absl::StatusOr<std::vector<ScriptGame>> games = ReadGames(bytes);
  if (games.ok() && games->empty()) games = ErrorAt(1, "the file holds no game");
  if (games.ok()) return games;
  return absl::InvalidArgumentError(absl::StrCat(Printable(name), ":", games.status().message()));
}

}  // namespace tictactoe::formats
