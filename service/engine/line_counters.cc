#include "service/engine/line_counters.h"

namespace tictactoe::service {

LineCounters::LineCounters(int side) : counts_(2 * (2 * side + 2)) {}

std::optional<Line> LineCounters::Place(Move move) { return Count(move, +1); }

void LineCounters::Remove(Move move) { Count(move, -1); }

std::optional<Line> LineCounters::Count(Move move, int change) {
  const int lines = static_cast<int>(counts_.size()) / 2;
  const int side = (lines - 2) / 2;
  int16_t* const counts = &counts_[IndexOf(move.player) * lines];
  const auto fills = [&](int line) { return (counts[line] += change) == side; };
  const auto [row, col] = move.cell;
  const int last = side - 1;

  const bool full_row = fills(row);
  const bool full_col = fills(side + col);
  const bool full_diagonal = row == col && fills(2 * side);
  const bool full_anti_diagonal = row + col == last && fills(2 * side + 1);

  if (full_row) return Line{{row, 0}, {row, last}};
  if (full_col) return Line{{0, col}, {last, col}};
  if (full_diagonal) return Line{{0, 0}, {last, last}};
  if (full_anti_diagonal) return Line{{0, last}, {last, 0}};
  return std::nullopt;
}

}  // namespace tictactoe::service
