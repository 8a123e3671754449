#pragma once

#include <cstdint>
#include <vector>

#include "service/bot/search_board.h"

namespace tictactoe::service {

// Ranks free spots by the worth of the open windows that cross them, best first.
class Ranking {
 public:
  // The salt decides between equals.
  Ranking(SearchBoard& board, uint64_t salt)
      : board_(board), salt_(salt), heat_(board.spot_count()) {}

  // The best spots for building the player's lines and blocking the opponent's. There are none
  // when nobody can win any more.
  std::vector<Spot> Promising(Player player, int count);
  // The best spots in the player's windows that miss from two to `max_missing` marks.
  std::vector<Spot> Threatening(Player player, int max_missing, int count);

 private:
  // Heats the spots of up to `limit` windows, and returns how many there were.
  int Heat(Player player, int missing, int weight, int limit);
  std::vector<Spot> TakeHottest(int count);

  SearchBoard& board_;
  uint64_t salt_;
  std::vector<int> heat_;  // For each spot. Zero between calls.
  std::vector<Spot> heated_;
};

}  // namespace tictactoe::service
