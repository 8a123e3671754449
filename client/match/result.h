#pragma once

#include <array>
#include <cstddef>
#include <string>

namespace tictactoe::match {

// What the statistics need of a game that counts.
struct Result {
  // 1, 1/2 or 0, for 1 (X) or 2 (O).
  double PointsOf(int player) const { return winner == 0 ? 0.5 : winner == player ? 1 : 0; }

  std::array<std::string, 2> players;  // X, then O.
  int winner = 0;
  int round = 1;
  // Equal for a game and its repeat, which has the same players on the same sides, the same moves
  // and the same winner.
  size_t hash = 0;
  std::array<int, 2> illegal_tries{};  // With any that lost the game.
};

}  // namespace tictactoe::match
