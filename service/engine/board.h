#pragma once

#include <array>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "service/engine/types.h"

namespace tictactoe::service {

// Who holds which cell. It keeps only the 8x8 tiles that have been played on, two bits a cell, so
// an empty board costs nothing and the largest full one fits a CPU's cache.
class Board {
 public:
  // Cells just beyond the edges may be asked for too, and are nobody's.
  Player At(Cell cell) const {
    const auto tile = tiles_.find(TileOf(cell));
    if (tile == tiles_.end()) return Player::kNobody;
    const uint64_t bit = BitOf(cell);
    if (tile->second[0] & bit) return Player::kOne;
    return tile->second[1] & bit ? Player::kTwo : Player::kNobody;
  }

  void Place(Move move) { tiles_[TileOf(move.cell)][IndexOf(move.player)] |= BitOf(move.cell); }
  void Remove(Move move) { tiles_[TileOf(move.cell)][IndexOf(move.player)] &= ~BitOf(move.cell); }

 private:
  static int TileOf(Cell cell) { return (cell.row >> 3) * 256 + (cell.col >> 3); }
  static uint64_t BitOf(Cell cell) { return uint64_t{1} << ((cell.row & 7) * 8 + (cell.col & 7)); }

  absl::flat_hash_map<int, std::array<uint64_t, 2>> tiles_;
};

}  // namespace tictactoe::service
