#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// Walks the records of delimited text that have something in them. A quoted cell may hold
// delimiters and line ends; a quote that doesn't enclose a whole cell is ordinary text.
class DelimitedText {
 public:
  // As wide as a spreadsheet gets. Cells beyond it are dropped, which bounds memory.
  static constexpr size_t kMaxCells = 16384;

  // With a space as `delimiter`, a run of spaces counts as one. With `\n`, a line is one cell.
  DelimitedText(absl::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  bool Next();

  // What is between a cell's quotes, or else the cell without the spaces around it.
  const std::vector<std::string>& cells() const { return cells_; }
  size_t CountFilled() const { return cells_.size() - std::ranges::count(cells_, ""); }
  absl::string_view text() const { return text_; }
  int line() const { return line_; }  // Where the record starts.

 private:
  std::string TakeCell();

  absl::string_view rest_;
  char delimiter_;
  std::vector<std::string> cells_;
  absl::string_view text_;
  int line_ = 1;
};

}  // namespace tictactoe::formats
