#include "service/bot/ranking.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

// On a crowded board, only each player's fullest windows count.
constexpr int kMaxWindows = 256;
// The player's own lines count for more, because the player moves first.
constexpr int kOwnWeight = 5;
constexpr int kOpponentWeight = 4;
// On a larger board, empty windows would only draw play away from the marks.
constexpr int kMaxCellsToCountEmptyWindows = 64;
constexpr int kMaxColumnsToTryAll = 64;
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
  // With gravity, the only safe move may be one that is in nobody's line.
  if (board_.rules().gravity && board_.rules().cols <= kMaxColumnsToTryAll) {
    for (int col = 0; col < board_.rules().cols; ++col) {
      if (const Cell cell = board_.position().LandingCell(col); cell.row >= 0)
        AddScore(board_.IndexAt(cell), 1);
    }
  }
  return TakeBest(player, count);
}

std::vector<CellIndex> Ranking::Threatening(Player player, int max_missing, int count) {
  for (int missing = 2; missing <= max_missing; ++missing) {
    AddScores(player, missing, 1, INT32_MAX);
  }
  return TakeBest(player, count);
}

int Ranking::AddScores(Player player, int missing, int weight, int limit) {
  int windows = 0;
  board_.AddWork(1);
  board_.ForEachWindow(player, missing, [&](Window window) {
    const int score = weight * board_.Worth(missing);
    board_.ForEachFreeCell(window, [&](CellIndex cell) { AddScore(cell, score); });
    return ++windows < limit;
  });
  return windows;
}

void Ranking::AddScore(CellIndex cell, int score) {
  if (scores_[cell] == 0) scored_.push_back(cell);
  scores_[cell] += score;
}

std::vector<CellIndex> Ranking::TakeBest(Player player, int count) {
  board_.AddWork(kWorkPerCellSorted * std::ssize(scored_));
  const auto worse = [&](CellIndex a, CellIndex b) {
    if (scores_[a] != scores_[b]) return scores_[a] < scores_[b];
    return Scramble(salt_ + a) > Scramble(salt_ + b);
  };
  // A heap, so that only the best few are sorted and checked.
  std::ranges::make_heap(scored_, worse);
  std::vector<CellIndex> best;
  for (auto end = scored_.end(); end != scored_.begin() && std::ssize(best) < count; --end) {
    if (board_.IsLegal(scored_.front(), player)) best.push_back(scored_.front());
    std::pop_heap(scored_.begin(), end, worse);
  }
  for (const CellIndex cell : scored_) scores_[cell] = 0;
  scored_.clear();
  return best;
}

}  // namespace tictactoe::service
