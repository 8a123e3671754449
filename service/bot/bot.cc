#include "service/bot/bot.h"

#include <utility>

#include "service/bot/lookahead.h"
#include "service/bot/ranking.h"
#include "service/bot/scramble.h"
#include "service/bot/search_board.h"
#include "service/bot/solver.h"
#include "service/bot/threats.h"

namespace tictactoe::service {
namespace {

// In steps of the board's work.
constexpr int64_t kAttackBudget = 24'000'000;
constexpr int64_t kDefenceBudget = 24'000'000;
constexpr int64_t kLookAheadBudget = 8'000'000;

// Longer lines are so easily blocked that a search which expects it would never build one.
constexpr int kMaxWinLengthToLookAhead = 6;

constexpr int kBestCandidates = 14;
constexpr int kEasyCandidates = 6;
constexpr int kEasyOverlooksOneThreatIn = 3;
constexpr int kMediumSlipsOneMoveIn = 4;

Spot AnyOf(const std::vector<Spot>& spots, uint64_t salt) { return spots[salt % spots.size()]; }

Spot Search(SearchBoard& board, Ranking& ranking, Player player, std::vector<Spot> candidates) {
  if (const auto win = FindForcedWin(board, ranking, player, kAttackBudget)) return *win;
  candidates = SafestMoves(board, ranking, player, std::move(candidates), kDefenceBudget);
  if (board.win_length() > kMaxWinLengthToLookAhead) return candidates.front();
  return LookAhead(board, ranking, player, std::move(candidates), kLookAheadBudget);
}

}  // namespace

Cell SuggestMove(const Position& position, BotLevel level, uint64_t seed) {
  const Player player = position.to_move;
  SearchBoard board(position);
  // With the board in it, one seed can serve for a whole game.
  const uint64_t salt = Scramble(Scramble(seed) ^ board.hash());

  if (const auto wins = board.WinningSpots(player); !wins.empty()) {
    return board.CellOf(AnyOf(wins, salt));
  }
  const bool careless = level == BotLevel::kEasy && Scramble(salt) % kEasyOverlooksOneThreatIn == 0;
  if (const auto blocks = board.WinningSpots(Opponent(player)); !blocks.empty() && !careless) {
    return board.CellOf(AnyOf(blocks, salt));
  }
  if (level == BotLevel::kBest && position.rules.area() <= kMaxSolvedArea) {
    return Solve(position, salt);
  }

  Ranking ranking(board, salt);
  std::vector<Spot> candidates =
      ranking.Promising(player, level == BotLevel::kEasy ? kEasyCandidates : kBestCandidates);
  if (candidates.empty()) return board.CellOf(board.CentralFreeSpot());
  if (level == BotLevel::kEasy) return board.CellOf(AnyOf(candidates, salt));
  if (level == BotLevel::kMedium) {
    // From the centre of 3x3 it could not be made to lose.
    if (position.moves.empty()) return board.CellOf(AnyOf(candidates, salt));
    const bool slips = candidates.size() > 1 && salt % kMediumSlipsOneMoveIn == 0;
    return board.CellOf(candidates[slips ? 1 : 0]);
  }
  return board.CellOf(Search(board, ranking, player, std::move(candidates)));
}

}  // namespace tictactoe::service
