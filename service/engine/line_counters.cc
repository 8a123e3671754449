#include "service/engine/line_counters.h"

namespace tictactoe::service {
namespace {

int LinesOf(int side) { return 2 * side + 2; }

}  // namespace

LineCounters::LineCounters(int side) : side_(side), counts_(2 * LinesOf(side)) {}

std::optional<Line> LineCounters::Place(Move move) { return Count(move, +1); }

void LineCounters::Remove(Move move) { Count(move, -1); }

std::optional<Line> LineCounters::Count(Move move, int change) {
  int16_t* const counts = &counts_[IndexOf(move.player) * LinesOf(side_)];
  const auto fills = [&](int line) { return (counts[line] += change) == side_; };
  const auto [row, col] = move.cell;
  const int last = side_ - 1;

  const bool full_row = fills(row);
  const bool full_col = fills(side_ + col);
  const bool full_diagonal = row == col && fills(2 * side_);
  const bool full_anti_diagonal = row + col == last && fills(2 * side_ + 1);

  if (full_row) return Line{{row, 0}, {row, last}};
  if (full_col) return Line{{0, col}, {last, col}};
  if (full_diagonal) return Line{{0, 0}, {last, last}};
  if (full_anti_diagonal) return Line{{0, last}, {last, 0}};
  return std::nullopt;
}

}  // namespace tictactoe::service
