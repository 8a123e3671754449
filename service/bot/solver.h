#pragma once

#include <cstdint>

#include "service/bot/search_board.h"

namespace tictactoe::service {

inline constexpr int kMaxSolvedArea = 16;

// A perfect move on a board of up to kMaxSolvedArea cells: the quickest win, or else a draw, or
// else the slowest loss. The salt decides between equals. The player must have no immediate win.
Cell Solve(SearchBoard& board, Player player, uint64_t salt);

}  // namespace tictactoe::service
