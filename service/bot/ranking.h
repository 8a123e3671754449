#pragma once

#include <cstdint>
#include <vector>

#include "service/bot/search_board.h"

namespace tictactoe::service {

// Ranks the cells that a player may take by the worth of the open windows that cross them, best
// first.
class Ranking {
 public:
  // The salt decides between equals.
  Ranking(SearchBoard& board, uint64_t salt)
      : board_(board), salt_(salt), scores_(board.index_count()) {}

  // The best cells for building the player's lines and blocking the opponent's. The result may be
  // empty even if some cell is legal.
  std::vector<CellIndex> Promising(Player player, int count);
  // The best cells in the player's windows that miss from two to `max_missing` marks.
  std::vector<CellIndex> Threatening(Player player, int max_missing, int count);

 private:
  // Adds to the scores of the free cells in up to `limit` of the player's windows that lack
  // `missing` marks. Returns how many windows it scored.
  int AddScores(Player player, int missing, int weight, int limit);
  void AddScore(CellIndex cell, int score);
  // Returns the player's legal cells with the highest scores, and clears all scores.
  std::vector<CellIndex> TakeBest(Player player, int count);

  SearchBoard& board_;
  uint64_t salt_;
  std::vector<int> scores_;        // For each cell. Zero between calls.
  std::vector<CellIndex> scored_;  // The cells whose scores are not zero.
};

}  // namespace tictactoe::service
