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
  explicit LineCounters(int side);

  // Counts a mark on a free cell. Returns the line that it completes, if any.
  std::optional<Line> Place(Move move);
  void Remove(Move move);

 private:
  // Adds `change` to every line through the cell. Returns the first that is then full.
  std::optional<Line> Count(Move move, int change);

  // For each player: rows, columns, diagonal, anti-diagonal. 3x3 needs no allocation.
  absl::InlinedVector<int16_t, 16> counts_;
};

}  // namespace tictactoe::service
