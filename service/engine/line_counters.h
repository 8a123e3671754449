#pragma once

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "service/engine/types.h"

namespace tictactoe::service {

// Finds wins in O(1) where a win fills a whole line of a square board: it counts each player's
// marks in every row, every column and the two diagonals.
class LineCounters {
 public:
  explicit LineCounters(int side) : counts_(2 * (2 * side + 2)) {}

  // Counts a mark on a free cell. Returns the line that it completes, if any.
  std::optional<Line> Place(Move move) { return Count(move, +1); }
  void Remove(Move move) { Count(move, -1); }

  size_t heap_bytes() const { return counts_.capacity() * sizeof(int16_t); }

 private:
  // Adds `change` to every line through the cell. Returns the first that is then full.
  std::optional<Line> Count(Move move, int change) {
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

  // For each player: rows, columns, diagonal, anti-diagonal. 3x3 needs no allocation.
  absl::InlinedVector<int16_t, 16> counts_;
};

}  // namespace tictactoe::service
