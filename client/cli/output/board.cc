#include "client/cli/output/board.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/cli/output/notation.h"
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

bool IsOnLine(int row, int col, const v1::Line& line) {
  const v1::Cell& a = line.first();
  const v1::Cell& b = line.last();
  return (row - a.row()) * (b.col() - a.col()) == (col - a.col()) * (b.row() - a.row()) &&
         (row - a.row()) * (row - b.row()) <= 0 && (col - a.col()) * (col - b.col()) <= 0;
}

}  // namespace

Board::Board(const v1::Rules& rules, const google::protobuf::RepeatedPtrField<std::string>& rows)
    : rules_(rules), marks_(rules.rows(), std::string(rules.cols(), '.')) {
  for (int row = 0; row < std::min(rules.rows(), rows.size()); ++row) {
    rows[row].copy(marks_[row].data(), rules.cols());
  }
}

void Board::Apply(Mark mark) {
  if (mark.row < 0 || mark.row >= rules_.rows() || mark.col < 0 || mark.col >= rules_.cols())
    return;
  marks_[mark.row][mark.col] = mark.lifted ? '.' : MarkOf(mark.player)[0];
  if (!mark.lifted) return applied_.push_back(mark);
  if (!applied_.empty()) applied_.pop_back();
}

std::optional<std::pair<int, int>> Board::LastMove(const v1::GameStatus& status) const {
  if (status.has_last_cell()) return {{status.last_cell().row(), status.last_cell().col()}};
  if (applied_.empty()) return std::nullopt;
  return {{applied_.back().row, applied_.back().col}};
}

std::string Board::DrawCell(int row, int col, const v1::GameStatus& status,
                            const Terminal& terminal) const {
  const char mark = marks_[row][col];
  if (mark != 'X' && mark != 'O') return Paint(terminal, Colour::kFaint, " . ");
  const bool last = LastMove(status) == std::pair(row, col);
  if (status.has_winning_line() && IsOnLine(row, col, status.winning_line())) {
    return Paint(terminal, Colour::kGreen, std::string{last ? '{' : '[', mark, last ? '}' : ']'});
  }
  return Paint(terminal, mark == 'X' ? Colour::kCyan : Colour::kYellow,
               std::string{last ? '(' : ' ', mark, last ? ')' : ' '});
}

std::string Board::Draw(const v1::GameStatus& status, const Terminal& terminal) const {
  const int last_row = rules_.rows() - 1, last_col = rules_.cols() - 1;
  const int margin =
      static_cast<int>(std::max(RowLabel(rules_, 0).size(), RowLabel(rules_, last_row).size()));
  const int cell_width = std::max(3, static_cast<int>(ColumnLabel(rules_, last_col).size()) + 1);
  const auto [centre_row, centre_col] =
      LastMove(status).value_or(std::pair(rules_.gravity() ? last_row : 0, 0));
  const Range rows = Window(rules_.rows(), terminal.height - kLinesAroundGrid, centre_row);
  const Range cols = Window(rules_.cols(), (terminal.width - margin - 1) / cell_width, centre_col);

  std::string text(margin, ' ');
  for (int col = cols.first; col <= cols.last; ++col) {
    absl::StrAppendFormat(&text, "%*s", cell_width, ColumnLabel(rules_, col));
  }
  for (int row = rows.first; row <= rows.last; ++row) {
    absl::StrAppendFormat(&text, "\n%*s ", margin, RowLabel(rules_, row));
    for (int col = cols.first; col <= cols.last; ++col) {
      text.append(cell_width - 3, ' ').append(DrawCell(row, col, status, terminal));
    }
    absl::StripTrailingAsciiWhitespace(&text);
  }
  if (rows.size() <= last_row || cols.size() <= last_col) {
    const auto row_name = [&](int row) {
      return rules_.gravity() ? absl::StrCat(row) : RowLabel(rules_, row);
    };
    absl::StrAppendFormat(&text, "\nShowing rows %s..%s and columns %s..%s of %dx%d.",
                          row_name(rows.first), row_name(rows.last),
                          ColumnLabel(rules_, cols.first), ColumnLabel(rules_, cols.last),
                          rules_.rows(), rules_.cols());
  }
  const std::string time_left = TimeLeft(rules_.clock(), status, absl::Now());
  return absl::StrCat(text, "\n", Describe(status), ".\n", DescribeOffer(status),
                      status.has_offer() ? ".\n" : "", time_left, time_left.empty() ? "" : ".\n");
}

}  // namespace tictactoe::cli
