#include "service/bot/ranking.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

// On a crowded board, only each player's fullest windows count.
constexpr int kMaxWindows = 256;
// Whoever is to move gets to use a line first.
constexpr int kOwnWeight = 5;
constexpr int kOpponentWeight = 4;
// On a larger board, empty windows would only draw play away from the marks.
constexpr int kMaxCellsToCountEmptyWindows = 64;
constexpr int kWorkPerCellSorted = 8;

}  // namespace

std::vector<CellIndex> Ranking::Promising(Player player, int count) {
  const int empty = board_.win_length();
  for (const Player owner : {player, Opponent(player)}) {
    const int weight = owner == player ? kOwnWeight : kOpponentWeight;
    int limit = kMaxWindows;
    for (int missing = 1; missing < empty && limit > 0; ++missing) {
      limit -= AddScores(owner, missing, weight, limit);
    }
  }
  if (scored_.empty() || board_.index_count() <= kMaxCellsToCountEmptyWindows) {
    AddScores(player, empty, kOwnWeight + kOpponentWeight, kMaxWindows);
  }
  return TakeBest(count);
}

std::vector<CellIndex> Ranking::Threatening(Player player, int max_missing, int count) {
  for (int missing = 2; missing <= max_missing; ++missing) {
    AddScores(player, missing, 1, INT32_MAX);
  }
  return TakeBest(count);
}

int Ranking::AddScores(Player player, int missing, int weight, int limit) {
  int windows = 0;
  board_.AddWork(1);
  board_.ForEachWindow(player, missing, [&](Window window) {
    const int score = weight * board_.Worth(missing);
    board_.ForEachFreeCell(window, [&](CellIndex cell) {
      if (scores_[cell] == 0) scored_.push_back(cell);
      scores_[cell] += score;
    });
    return ++windows < limit;
  });
  return windows;
}

std::vector<CellIndex> Ranking::TakeBest(int count) {
  board_.AddWork(kWorkPerCellSorted * std::ssize(scored_));
  std::vector<CellIndex> best(std::min<size_t>(count, scored_.size()));
  std::partial_sort_copy(scored_.begin(), scored_.end(), best.begin(), best.end(),
                         [&](CellIndex a, CellIndex b) {
                           if (scores_[a] != scores_[b]) return scores_[a] > scores_[b];
                           return Scramble(salt_ + a) < Scramble(salt_ + b);
                         });
  for (const CellIndex cell : scored_) scores_[cell] = 0;
  scored_.clear();
  return best;
}

}  // namespace tictactoe::service
