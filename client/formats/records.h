#pragma once

#include <cstddef>
#include <vector>

#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// Walks the records of delimited text that have something in them. A quoted cell may hold
// delimiters and line ends; a quote that doesn't enclose a whole cell is ordinary text.
class Records {
 public:
  // As wide as a spreadsheet gets. Cells beyond it are dropped, which bounds memory.
  static constexpr size_t kMaxCells = 16384;

  // With a space as `delimiter`, a run of spaces counts as one.
  Records(absl::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  bool Next();

  // Without the quotes and spaces around them.
  const std::vector<absl::string_view>& cells() const { return cells_; }
  absl::string_view cell(size_t index) const { return index < cells_.size() ? cells_[index] : ""; }
  absl::string_view text() const { return text_; }
  int line() const { return line_; }  // Where the record starts.

 private:
  absl::string_view TakeCell();

  absl::string_view rest_;
  char delimiter_;
  std::vector<absl::string_view> cells_;
  absl::string_view text_;
  int line_ = 1;
};

}  // namespace tictactoe::formats
