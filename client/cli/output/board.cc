#include "client/cli/output/board.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/cli/output/wording.h"

namespace tictactoe::cli {
namespace {

// Lines left free for a heading, labels, the column numbers, the status, the time and a prompt.
constexpr int kLinesAroundGrid = 7;

struct Range {
  int first;
  int last;
  int size() const { return last - first + 1; }
};

// As much of 0..length-1 as there is room for, around the centre.
Range Window(int length, int room, int centre) {
  const int size = std::min(length, std::max(room, 3));
  const int first = std::clamp(centre - size / 2, 0, length - size);
  return {first, first + size - 1};
}

int Digits(int number) { return static_cast<int>(std::to_string(number).size()); }

bool IsOnLine(int row, int col, const v1::Line& line) {
  const v1::Cell& a = line.first();
  const v1::Cell& b = line.last();
  return (row - a.row()) * (b.col() - a.col()) == (col - a.col()) * (b.row() - a.row()) &&
         (row - a.row()) * (row - b.row()) <= 0 && (col - a.col()) * (col - b.col()) <= 0;
}

}  // namespace

Board::Board(const v1::Rules& rules, const google::protobuf::RepeatedPtrField<std::string>& rows)
    : rows_(rules.rows()),
      cols_(rules.cols()),
      clock_(rules.clock()),
      marks_(rows_, std::string(cols_, '.')) {
  for (int row = 0; row < std::min(rows_, rows.size()); ++row) {
    rows[row].copy(marks_[row].data(), cols_);
  }
}

void Board::Place(int row, int col, int player) {
  if (row < 0 || row >= rows_ || col < 0 || col >= cols_) return;
  marks_[row][col] = MarkOf(player)[0];
  last_move_ = {row, col};
}

std::string Board::DrawCell(int row, int col, const v1::GameStatus& status,
                            const Terminal& terminal) const {
  const char mark = marks_[row][col];
  if (mark != 'X' && mark != 'O') return Paint(terminal, Colour::kFaint, " . ");
  const bool last = last_move_ == std::pair(row, col);
  if (status.has_winning_line() && IsOnLine(row, col, status.winning_line())) {
    return Paint(terminal, Colour::kGreen, std::string{last ? '{' : '[', mark, last ? '}' : ']'});
  }
  return Paint(terminal, mark == 'X' ? Colour::kCyan : Colour::kYellow,
               std::string{last ? '(' : ' ', mark, last ? ')' : ' '});
}

std::string Board::Draw(const v1::GameStatus& status, const Terminal& terminal) const {
  const int margin = Digits(rows_ - 1);
  const int cell_width = std::max(3, Digits(cols_ - 1) + 1);
  const auto [centre_row, centre_col] = last_move_.value_or(std::pair(0, 0));
  const Range rows = Window(rows_, terminal.height - kLinesAroundGrid, centre_row);
  const Range cols = Window(cols_, (terminal.width - margin - 1) / cell_width, centre_col);

  std::string text(margin, ' ');
  for (int col = cols.first; col <= cols.last; ++col) {
    absl::StrAppendFormat(&text, "%*d", cell_width, col);
  }
  for (int row = rows.first; row <= rows.last; ++row) {
    absl::StrAppendFormat(&text, "\n%*d ", margin, row);
    for (int col = cols.first; col <= cols.last; ++col) {
      text.append(cell_width - 3, ' ').append(DrawCell(row, col, status, terminal));
    }
    absl::StripTrailingAsciiWhitespace(&text);
  }
  if (rows.size() < rows_ || cols.size() < cols_) {
    absl::StrAppendFormat(&text, "\nShowing rows %d..%d and columns %d..%d of %dx%d.", rows.first,
                          rows.last, cols.first, cols.last, rows_, cols_);
  }
  const std::string time_left = TimeLeft(clock_, status, absl::Now());
  return absl::StrCat(text, "\n", Describe(status), ".\n", time_left,
                      time_left.empty() ? "" : ".\n");
}

}  // namespace tictactoe::cli
