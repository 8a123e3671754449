#pragma once

#include <cstdint>
#include <optional>

#include "service/engine/position.h"

namespace tictactoe::service {

// Picks a legal move in a game that is not over, assuming that the players take turns from here on.
// Returns nullopt only if renju forbids every free cell.
// The result depends only on the rules, the marks on the board, the player, the level and the seed.
// The search is limited by a count of its work, to about half a second. Thread-safe.
std::optional<Cell> SuggestMove(const Turn& turn, BotLevel level, uint64_t seed);

}  // namespace tictactoe::service
