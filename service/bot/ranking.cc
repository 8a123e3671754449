#include "service/bot/ranking.h"

#include <algorithm>
#include <limits>

#include "service/bot/scramble.h"

namespace tictactoe::service {
namespace {

// On a crowded board, only each player's fullest windows count.
constexpr int kMaxWindows = 256;
// Whoever is to move gets to use a line first.
constexpr int kOwnWeight = 5;
constexpr int kOpponentWeight = 4;
// On a larger board, empty windows would only draw play away from the marks.
constexpr int kMaxSpotsToCountEmptyWindows = 64;
constexpr int kWorkPerSpotSorted = 8;

}  // namespace

std::vector<Spot> Ranking::Promising(Player player, int count) {
  const int empty = board_.win_length();
  for (const Player owner : {player, Opponent(player)}) {
    const int weight = owner == player ? kOwnWeight : kOpponentWeight;
    int limit = kMaxWindows;
    for (int missing = 1; missing < empty && limit > 0; ++missing) {
      limit -= Heat(owner, missing, weight, limit);
    }
  }
  if (heated_.empty() || board_.spot_count() <= kMaxSpotsToCountEmptyWindows) {
    Heat(player, empty, kOwnWeight + kOpponentWeight, kMaxWindows);
  }
  return TakeHottest(count);
}

std::vector<Spot> Ranking::Threatening(Player player, int max_missing, int count) {
  for (int missing = 2; missing <= max_missing; ++missing) {
    Heat(player, missing, 1, std::numeric_limits<int>::max());
  }
  return TakeHottest(count);
}

int Ranking::Heat(Player player, int missing, int weight, int limit) {
  int windows = 0;
  board_.AddWork(1);
  board_.ForEachWindow(player, missing, [&](Window window) {
    const int heat = weight * board_.Worth(missing);
    board_.ForEachFreeSpot(window, [&](Spot spot) {
      if (heat_[spot] == 0) heated_.push_back(spot);
      heat_[spot] += heat;
    });
    return ++windows < limit;
  });
  return windows;
}

std::vector<Spot> Ranking::TakeHottest(int count) {
  board_.AddWork(kWorkPerSpotSorted * std::ssize(heated_));
  std::vector<Spot> hottest(std::min<size_t>(count, heated_.size()));
  std::partial_sort_copy(heated_.begin(), heated_.end(), hottest.begin(), hottest.end(),
                         [&](Spot a, Spot b) {
                           if (heat_[a] != heat_[b]) return heat_[a] > heat_[b];
                           return Scramble(salt_ + a) < Scramble(salt_ + b);
                         });
  for (const Spot spot : heated_) heat_[spot] = 0;
  heated_.clear();
  return hottest;
}

}  // namespace tictactoe::service
