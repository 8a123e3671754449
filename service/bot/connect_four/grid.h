#pragma once

// Four in a row with gravity, on bitboards.

#include <array>
#include <bit>
#include <cstdint>

#include "service/engine/position.h"

namespace tictactoe::service::connect_four {

// A set of cells: a bit a cell, column by column from the bottom, with a spare bit above each
// column so that no line runs on into the next. A move is a set of one cell.
using Cells = uint64_t;

constexpr Cells FirstOf(Cells cells) { return cells & -cells; }
constexpr Cells WithoutFirst(Cells cells) { return cells & (cells - 1); }

// A position in which nobody has won, as the player to move sees it.
struct State {
  Cells own;
  Cells taken;
  // A threat is a free cell that would give its player four in a row, playable yet or not.
  Cells own_threats;
  Cells their_threats;
  int free;  // The number of free cells.

  Cells theirs() const { return own ^ taken; }
};

// The shape of a board, and the operations on states that depend on it.
class Grid {
 public:
  // Three diagonal steps must be a shift of under 64 bits.
  static bool Fits(int rows, int cols) { return rows <= 15 && (rows + 1) * cols <= 64; }

  Grid(int rows, int cols);

  State Empty() const { return {0, 0, 0, 0, rows_ * cols_}; }
  State StateOf(const Turn& turn) const;
  // The move must be playable, and must not win.
  State After(const State& state, Cells move) const {
    const Cells taken = state.taken | move;
    return {state.theirs(), taken, state.their_threats & ~move, Threats(state.own | move) & ~taken,
            state.free - 1};
  }

  Cells Playable(const State& state) const { return (state.taken + bottom_) & board_; }
  Cells WinningMoves(const State& state) const { return Playable(state) & state.own_threats; }
  // The moves on which the opponent would win at once.
  Cells Blocks(const State& state) const { return Playable(state) & state.their_threats; }
  // The moves after which the opponent can't win at once.
  Cells SafeMoves(const State& state) const {
    const Cells blocks = Blocks(state);
    if (WithoutFirst(blocks) != 0) return 0;
    return (blocks != 0 ? blocks : Playable(state)) & ~(state.their_threats >> 1);
  }

  // Differs between any two states: in each column, the mover's marks, and a bit above the top
  // mark.
  uint64_t Key(const State& state) const { return state.own + state.taken + bottom_; }
  // Swaps left and right, in a set of cells or a key.
  uint64_t Mirror(uint64_t bits) const;

  // The first cell of each line of four within `cells`, for the direction of one of Steps().
  static Cells LineStarts(Cells cells, int step) {
    const Cells pairs = cells & cells >> step;
    return pairs & pairs >> 2 * step;
  }
  bool HasFour(Cells cells) const {
    const auto [up, falling, across, rising] = Steps();
    return (LineStarts(cells, up) | LineStarts(cells, falling) | LineStarts(cells, across) |
            LineStarts(cells, rising)) != 0;
  }
  std::array<int, 4> Steps() const { return {1, rows_, rows_ + 1, rows_ + 2}; }

  Cells board() const { return board_; }
  // The top row, and every second row below it.
  Cells alternate_rows() const { return alternate_rows_; }
  Cells ColumnOf(Cells cell) const {
    return ((Cells{1} << rows_) - 1) << (std::countr_zero(cell) - HeightOf(cell));
  }
  // In each column, the cells up to and including the lowest of `ends`, or all if it has none.
  Cells UpTo(Cells ends) const {
    ends |= bottom_ << rows_;
    return (ends ^ (ends - bottom_)) & board_;
  }
  // 0 for the bottom row.
  int HeightOf(Cells cell) const { return std::countr_zero(cell) % (rows_ + 1); }
  Cell CellOf(Cells cell) const {
    return {rows_ - 1 - HeightOf(cell), std::countr_zero(cell) / (rows_ + 1)};
  }

 private:
  // The cells, free or not, that make four in a row with three of `marks`.
  Cells Threats(Cells marks) const {
    const auto along = [marks](int step) {
      const Cells two_before = marks << step & marks << 2 * step;
      const Cells two_after = marks >> step & marks >> 2 * step;
      return (two_before & (marks << 3 * step | marks >> step)) |
             (two_after & (marks >> 3 * step | marks << step));
    };
    const Cells on_top = marks << 1 & marks << 2 & marks << 3;
    return (on_top | along(rows_) | along(rows_ + 1) | along(rows_ + 2)) & board_;
  }

  int rows_;
  int cols_;
  Cells board_ = 0;
  Cells bottom_ = 0;
  Cells alternate_rows_ = 0;
};

}  // namespace tictactoe::service::connect_four
