#pragma once

#include <vector>

#include "tictactoe/v1/game.pb.h"

namespace tictactoe::match {

// Reorders one side's stones so that a line of six or more is never exactly five on the way, which
// would end a game of exact length. Stones that are in such an order already keep it.
void OrderToAvoidFive(std::vector<v1::Cell>& stones);

}  // namespace tictactoe::match
