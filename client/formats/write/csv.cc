#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/formats/notation/words.h"
#include "client/formats/write/write.h"

namespace tictactoe::formats {
namespace {

void AppendCell(std::string* line, const std::string& text) {
  const std::string cell = NeedsApostrophe(text) ? "'" + text : text;
  // Some readers guess at semicolons or tabs as the delimiter, and trim what isn't quoted.
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && !cell.ends_with(' ')) {
    line->append(cell);
  } else {
    absl::StrAppend(line, "\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
  }
}

}  // namespace

std::string WriteCsvLine(const std::vector<std::string>& cells) {
  return absl::StrJoin(cells, ",", AppendCell) + "\n";
}

}  // namespace tictactoe::formats
