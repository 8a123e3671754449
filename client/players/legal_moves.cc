#include "client/players/legal_moves.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "tictactoe/reasons.h"

namespace tictactoe::players {
namespace {

bool IsFree(const Turn& turn, int row, int col) { return turn.board[row][col] == '.'; }

bool IsForbidden(const Turn& turn, int row, int col) {
  return std::ranges::any_of(
      turn.forbidden, [&](const v1::Cell& cell) { return cell.row() == row && cell.col() == col; });
}

// -1 if the column is full.
int LandingRow(const Turn& turn, int col) {
  int row = turn.board.size() - 1;
  while (row >= 0 && !IsFree(turn, row, col)) --row;
  return row;
}

}  // namespace

std::vector<std::pair<int, int>> LegalCells(const Turn& turn) {
  const v1::Rules& rules = turn.game.rules();
  std::vector<std::pair<int, int>> cells;
  if (rules.gravity()) {
    for (int col = 0; col < rules.cols(); ++col) {
      if (const int row = LandingRow(turn, col); row >= 0) cells.emplace_back(row, col);
    }
    return cells;
  }
  for (int row = 0; row < rules.rows(); ++row) {
    for (int col = 0; col < rules.cols(); ++col) {
      if (IsFree(turn, row, col) && !IsForbidden(turn, row, col)) cells.emplace_back(row, col);
    }
  }
  return cells;
}

std::string WhyIllegal(const Turn& turn, const Move& move) {
  const v1::Rules& rules = turn.game.rules();
  const int col = move.col;
  if (col < 0 || col >= rules.cols())
    return absl::StrCat(reasons::kCellOffBoard, ": col ", col, " is outside 0..", rules.cols() - 1);
  if (!move.row)
    return IsFree(turn, 0, col) ? ""
                                : absl::StrCat(reasons::kColumnFull, ": col ", col, " is full");
  const int row = *move.row;
  if (row < 0 || row >= rules.rows())
    return absl::StrCat(reasons::kCellOffBoard, ": row ", row, " is outside 0..", rules.rows() - 1);
  const std::string cell = absl::StrCat(": (", row, ", ", col, ") ");
  if (!IsFree(turn, row, col)) return reasons::kCellOccupied + cell + "is taken";
  if (rules.gravity() && row != LandingRow(turn, col))
    return reasons::kCellUnsupported + cell + "has a free cell below it";
  if (IsForbidden(turn, row, col)) return reasons::kForbiddenMove + cell + "is forbidden by renju";
  return "";
}

}  // namespace tictactoe::players
