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

}  // namespace tictactoe::service
