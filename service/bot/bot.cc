#include "service/bot/bot.h"

#include <utility>

#include "service/bot/ranking.h"
#include "service/bot/searches.h"

namespace tictactoe::service {
namespace {

// In steps of the board's work.
constexpr int64_t kAttackBudget = 24'000'000;
constexpr int64_t kDefenceBudget = 24'000'000;
constexpr int64_t kLookAheadBudget = 8'000'000;
constexpr int64_t kGravityBudget = 32'000'000;

// Longer lines are so easily blocked that a search which expects it would never build one.
constexpr int kMaxWinLengthToLookAhead = 6;

constexpr int kBestCandidates = 14;
constexpr int kEasyCandidates = 6;
constexpr int kEasyOverlooksOneThreatIn = 3;
constexpr int kMediumSlipsOneMoveIn = 4;

CellIndex AnyOf(const std::vector<CellIndex>& cells, uint64_t salt) {
  return cells[salt % cells.size()];
}

CellIndex Search(SearchBoard& board, Ranking& ranking, Player player,
                 std::vector<CellIndex> candidates) {
  // The threat search takes a mark to open no cell, and with gravity each one does.
  if (board.position().rules().gravity) {
    return LookAhead(board, ranking, player, std::move(candidates), kGravityBudget);
  }
  if (const auto win = FindForcedWin(board, ranking, player, kAttackBudget)) return *win;
  candidates = SafestMoves(board, ranking, player, std::move(candidates), kDefenceBudget);
  if (board.win_length() > kMaxWinLengthToLookAhead) return candidates.front();
  return LookAhead(board, ranking, player, std::move(candidates), kLookAheadBudget);
}

}  // namespace

std::optional<Cell> SuggestMove(const Turn& turn, BotLevel level, uint64_t seed) {
  const Player player = turn.player;
  SearchBoard board{Position(turn)};
  // With the board in it, one seed can serve for a whole game.
  const uint64_t salt = Scramble(Scramble(seed) ^ board.hash());

  if (const auto wins = board.WinningCells(player); !wins.empty()) {
    return board.CellAt(AnyOf(wins, salt));
  }
  const bool careless = level == BotLevel::kEasy && Scramble(salt) % kEasyOverlooksOneThreatIn == 0;
  std::vector<CellIndex> blocks = board.WinningCells(Opponent(player));
  const bool lost =
      std::erase_if(blocks, [&](CellIndex cell) { return !board.IsLegal(cell, player); }) > 0;
  if (!blocks.empty() && !careless) return board.CellAt(AnyOf(blocks, salt));
  if (level == BotLevel::kBest && board.position().rules().area() <= kMaxSolvedArea) {
    return Solve(board, player, salt);
  }

  if (level == BotLevel::kBest && !lost) {
    std::optional<Cell> cell;
    if (SuitsSearchOfFive(turn.rules)) {
      cell = board.position().mark_count() == 0 ? board.LegalCellNearestCentre(player)
                                                : SearchFive(turn, salt);
    }
    if (SuitsSearchOfConnectFour(turn.rules)) cell = SearchConnectFour(turn, salt);
    if (cell) return cell;
  }

  Ranking ranking(board, salt);
  std::vector<CellIndex> candidates =
      ranking.Promising(player, level == BotLevel::kEasy ? kEasyCandidates : kBestCandidates);
  if (candidates.empty()) return board.LegalCellNearestCentre(player);
  if (level == BotLevel::kEasy || lost) return board.CellAt(AnyOf(candidates, salt));
  if (level == BotLevel::kMedium) {
    // From the centre of 3x3 it could not be made to lose.
    if (board.position().mark_count() == 0) return board.CellAt(AnyOf(candidates, salt));
    const bool slips = candidates.size() > 1 && salt % kMediumSlipsOneMoveIn == 0;
    return board.CellAt(candidates[slips ? 1 : 0]);
  }
  return board.CellAt(Search(board, ranking, player, std::move(candidates)));
}

}  // namespace tictactoe::service
