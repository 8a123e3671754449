#pragma once

#include <cstdint>
#include <vector>

#include "service/engine/rules.h"

namespace tictactoe::service {

enum class BotLevel { kEasy, kMedium, kBest };

// A game that is not over.
struct Position {
  Rules rules;
  std::vector<Move> moves;
  Player to_move = Player::kOne;
};

// Picks a free cell, assuming that the players take turns from here on. The result depends only on
// the rules, the marks on the board, the player, the level and the seed. The search is limited by
// a count of its work, to about half a second. Thread-safe.
Cell SuggestMove(const Position& position, BotLevel level, uint64_t seed);

}  // namespace tictactoe::service
