#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "service/bot/ranking.h"
#include "service/bot/search_board.h"

namespace tictactoe::service {

// Searches for wins in which every move is a threat. The names are gomoku's, whatever the win
// length: a four threatens to win at once, and a three threatens to win by a series of fours.
// Both functions stop after about `budget` steps of the board's work.

// The first move of a win that the player can force. Short wins are tried first.
std::optional<CellIndex> FindForcedWin(SearchBoard& board, Ranking& ranking, Player player,
                                       int64_t budget);

// The moves that hold out longest against the opponent's forced wins, out of the candidates and
// the cells that those wins rely on. That is all the candidates if there is nothing to fear.
std::vector<CellIndex> SafestMoves(SearchBoard& board, Ranking& ranking, Player player,
                                   std::vector<CellIndex> candidates, int64_t budget);

}  // namespace tictactoe::service
