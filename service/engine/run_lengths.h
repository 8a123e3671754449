#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "service/engine/board.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// Finds wins in O(1) for any board and win length. Each long run has its length noted at its two
// ends, so a new mark reads two neighbours and rewrites two ends a direction. Runs of a few marks
// are just counted on the board, which is quicker.
class RunLengths {
 public:
  // Joins a mark, which `board` already has, to the runs beside it. Returns the whole run that
  // wins, if any.
  std::optional<Line> Place(Move move, const Board& board, const Rules& rules);
  // Takes back the latest mark that stands, which `board` still has.
  void Remove(Move move, const Board& board);

  size_t heap_bytes() const { return lengths_.capacity() * (1 + sizeof(*lengths_.begin())); }

 private:
  // The length of the player's run that starts next to the cell, ahead (+1) or behind (-1).
  int RunBeside(Cell cell, int direction, int side, const auto& is_own) const;
  void Note(Cell end, int direction, int length);

  absl::flat_hash_map<int, std::array<int16_t, std::size(kDirections)>> lengths_;
};

}  // namespace tictactoe::service
