#pragma once

// Tables: a header that names `row`, `col` and perhaps `player`, then a move a record.

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/script.h"

namespace tictactoe::formats {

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
