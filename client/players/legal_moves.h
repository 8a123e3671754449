#pragma once

// What an agent is told of the cells that it may take. The server judges each move that is played,
// but may end the game for an illegal one, so it can't be asked about a mere try.

#include <string>
#include <vector>

#include "client/players/player.h"

namespace tictactoe::players {

// Rows and columns, in reading order. With gravity, they are the landing cells, from left to right.
std::vector<std::pair<int, int>> LegalCells(const Turn& turn);

// Starts with the reason that the server would give. Empty if the move is legal.
std::string WhyIllegal(const Turn& turn, const Move& move);

}  // namespace tictactoe::players
