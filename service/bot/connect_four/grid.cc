#include "service/bot/connect_four/grid.h"

namespace tictactoe::service::connect_four {

Grid::Grid(int rows, int cols) : rows_(rows), cols_(cols) {
  for (int col = 0; col < cols; ++col) {
    for (int height = 0; height < rows; ++height) {
      const Cells cell = Cells{1} << (col * (rows + 1) + height);
      board_ |= cell;
      if (height == 0) bottom_ |= cell;
      if ((rows - height) % 2 == 1) alternate_rows_ |= cell;
    }
  }
}

State Grid::StateOf(const Turn& turn) const {
  Cells own = 0, taken = 0;
  for (Cells rest = board_; rest != 0; rest = WithoutFirst(rest)) {
    const Cells cell = FirstOf(rest);
    if (turn.board.Has({CellOf(cell), turn.player})) own |= cell;
    if (!turn.board.IsFree(CellOf(cell))) taken |= cell;
  }
  return {own, taken, Threats(own) & ~taken, Threats(own ^ taken) & ~taken,
          std::popcount(board_ & ~taken)};
}

uint64_t Grid::Mirror(uint64_t bits) const {
  const int column_bits = rows_ + 1;
  uint64_t mirrored = 0;
  for (int col = 0; col < cols_; ++col, bits >>= column_bits) {
    mirrored = mirrored << column_bits | bits % (uint64_t{1} << column_bits);
  }
  return mirrored;
}

}  // namespace tictactoe::service::connect_four
