#pragma once

#include <array>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// Who holds which cell. It keeps only the 16x16 tiles that have been played on, so the largest
// board costs 8 KB when empty and fits a CPU's cache when full.
class Board {
 public:
  explicit Board(const Rules& rules)
      : rows_(static_cast<uint16_t>(rules.rows)),
        cols_(static_cast<uint16_t>(rules.cols)),
        tile_numbers_(TileOf({rules.rows - 1, rules.cols - 1}) + 1) {}

  bool Contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
  }
  // Whether that player has that cell. Nobody has one off the board.
  bool Has(Move move) const {
    if (!Contains(move.cell)) return false;
    const int number = tile_numbers_[TileOf(move.cell)];
    return number != 0 && (tiles_[number - 1][RowOf(move)] & BitOf(move)) != 0;
  }

  // Gives a function that says whether the mark's player has a cell. It is quickest in the mark's
  // own tile, and lasts until the board changes.
  auto OwnMarksAround(Move mark) const {
    const uint16_t* const rows =
        &tiles_[tile_numbers_[TileOf(mark.cell)] - 1][IndexOf(mark.player) * 16];
    return [this, mark, rows](Cell cell) {
      const bool same_tile = ((cell.row ^ mark.cell.row) | (cell.col ^ mark.cell.col)) >> 4 == 0;
      return same_tile ? (rows[cell.row & 15] & BitOf({cell})) != 0 : Has({cell, mark.player});
    };
  }

  bool IsFree(Cell cell) const {
    return Contains(cell) && !Has({cell, Player::kOne}) && !Has({cell, Player::kTwo});
  }

  void Place(Move move) { MarksOf(move) |= BitOf(move); }
  void Remove(Move move) { MarksOf(move) &= ~BitOf(move); }

  size_t heap_bytes() const {
    return tile_numbers_.capacity() * sizeof(uint16_t) + tiles_.capacity() * sizeof(Tile);
  }

 private:
  using Tile = std::array<uint16_t, 32>;  // Player 1's rows, then player 2's.

  int TileOf(Cell cell) const { return (cell.row >> 4) * ((cols_ + 15) >> 4) + (cell.col >> 4); }
  static int RowOf(Move move) { return IndexOf(move.player) * 16 + (move.cell.row & 15); }
  static uint16_t BitOf(Move move) { return 1U << (move.cell.col & 15); }

  uint16_t& MarksOf(Move move) {
    uint16_t& number = tile_numbers_[TileOf(move.cell)];
    if (number == 0) {
      tiles_.emplace_back();
      number = static_cast<uint16_t>(tiles_.size());
    }
    return tiles_[number - 1][RowOf(move)];
  }

  uint16_t rows_;
  uint16_t cols_;
  absl::InlinedVector<uint16_t, 8> tile_numbers_;  // 1 + its place in tiles_, or 0 if it is empty.
  absl::InlinedVector<Tile, 1> tiles_;
};

}  // namespace tictactoe::service
