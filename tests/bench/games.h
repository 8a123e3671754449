#pragma once

#include <utility>
#include <vector>

namespace tictactoe::bench {

// A whole game of random legal moves, player 1 first. Its last move ends it.
struct KnownGame {
  std::vector<std::pair<int, int>> cells;
  int winner = 0;
};

inline constexpr int kSide = 15;
inline constexpr int kWinLength = 5;

// Always the same ones. Their results owe nothing to the engine.
const std::vector<KnownGame>& KnownGames();
const std::vector<KnownGame>& KnownSmallGames();  // 3x3.

}  // namespace tictactoe::bench
