#pragma once

// The moves that renju forbids to player 1 (Black), by the rules of the Renju International
// Federation.

#include "service/engine/board.h"

namespace tictactoe::service {

inline constexpr int kRenjuWinLength = 5;

// Of several that apply, the first is given.
enum class RenjuFoul { kNone, kOverline, kDoubleFour, kDoubleThree };

// What forbids Black this free cell. It reads a few cells along the cell's four lines. Only if it
// finds two threes there does it go on to the cells that would extend them.
RenjuFoul FindRenjuFoul(const Board& board, Cell cell);

// Whether a mark here would make two lines that look like threes. If Black may play such a cell,
// that is because other cells are forbidden, so a mark of White's far away may forbid it. No mark
// of White's can forbid any other cell.
bool LooksLikeDoubleThree(const Board& board, Cell cell);

}  // namespace tictactoe::service
