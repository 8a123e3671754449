#pragma once

#include <cstdint>
#include <vector>

#include "service/bot/ranking.h"
#include "service/bot/search_board.h"

namespace tictactoe::service {

// The candidate that leaves the player the greatest lead after a few promising moves by each side.
// Of equals it is the first. Stops after about `budget` steps of the board's work.
// There must be a candidate, and no immediate win for either player.
CellIndex LookAhead(SearchBoard& board, Ranking& ranking, Player player,
                    std::vector<CellIndex> candidates, int64_t budget);

}  // namespace tictactoe::service
