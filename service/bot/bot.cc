#include "service/bot/bot.h"

#include <utility>

#include "service/bot/ranking.h"
#include "service/bot/searches.h"

namespace tictactoe::service {
namespace {

// In the steps that SearchBoard::work() counts.
constexpr int64_t kAttackBudget = 24'000'000;
constexpr int64_t kDefenceBudget = 24'000'000;
constexpr int64_t kLookAheadBudget = 8'000'000;
constexpr int64_t kGravityBudget = 32'000'000;

// A longer line is so easy to block that a search which expects the block would never start one.
constexpr int kMaxWinLengthToLookAhead = 6;

constexpr int kBestCandidates = 14;
constexpr int kEasyCandidates = 6;
constexpr int kEasyOverlooksOneThreatIn = 3;
constexpr int kMediumSlipsOneMoveIn = 4;

CellIndex AnyOf(const std::vector<CellIndex>& cells, uint64_t salt) {
  return cells[salt % cells.size()];
}

std::optional<Cell> AnyLegalCell(const Position& position, Player player, uint64_t salt) {
  const Rules& rules = position.rules();
  std::vector<Cell> legal;
  for (int index = 0; index < rules.area(); ++index) {
    const Cell cell{index / rules.cols, index % rules.cols};
    if (position.IsLegal({cell, player})) legal.push_back(cell);
  }
  if (legal.empty()) return std::nullopt;
  return legal[salt % legal.size()];
}

CellIndex Search(SearchBoard& board, Ranking& ranking, Player player,
                 std::vector<CellIndex> candidates) {
  // The threat search assumes that a mark makes no new cell playable, which is false with gravity.
  if (board.rules().gravity) {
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
  // The salt breaks ties. Mixing in the board lets one seed serve for a whole game.
  const uint64_t salt = Scramble(Scramble(seed) ^ board.hash());
  if (level == BotLevel::kRandom) return AnyLegalCell(board.position(), player, salt);

  if (const auto wins = board.WinningCells(player); !wins.empty()) {
    return board.CellAt(AnyOf(wins, salt));
  }
  const bool careless = level == BotLevel::kEasy && Scramble(salt) % kEasyOverlooksOneThreatIn == 0;
  std::vector<CellIndex> blocks = board.WinningCells(Opponent(player));
  const bool cannot_block =
      std::erase_if(blocks, [&](CellIndex cell) { return !board.IsLegal(cell, player); }) > 0;
  if (!blocks.empty() && !careless) return board.CellAt(AnyOf(blocks, salt));
  if (level == BotLevel::kBest && turn.rules.area() <= kMaxSolvedArea) {
    return Solve(board, player, salt);
  }

  const bool is_first_move = board.position().mark_count() == 0;
  if (level == BotLevel::kBest && !cannot_block) {
    std::optional<Cell> cell;
    if (SuitsSearchOfFive(turn.rules)) {
      cell = is_first_move ? board.LegalCellNearestCentre(player) : SearchFive(turn, salt);
    }
    if (SuitsSearchOfConnectFour(turn.rules)) cell = SearchConnectFour(turn, salt);
    if (cell) return cell;
  }

  Ranking ranking(board, salt);
  std::vector<CellIndex> candidates =
      ranking.Promising(player, level == BotLevel::kEasy ? kEasyCandidates : kBestCandidates);
  if (candidates.empty()) return board.LegalCellNearestCentre(player);
  if (level == BotLevel::kEasy || cannot_block) return board.CellAt(AnyOf(candidates, salt));
  if (level == BotLevel::kMedium) {
    // The first move is random: if it were always the centre of 3x3, this level could not lose.
    if (is_first_move) return board.CellAt(AnyOf(candidates, salt));
    const bool slips = candidates.size() > 1 && salt % kMediumSlipsOneMoveIn == 0;
    return board.CellAt(candidates[slips ? 1 : 0]);
  }
  return board.CellAt(Search(board, ranking, player, std::move(candidates)));
}

}  // namespace tictactoe::service
