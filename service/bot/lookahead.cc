#include "service/bot/searches.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

constexpr int kMaxDepth = 6;
constexpr int kMaxDepthWithGravity = 12;
constexpr int kWidth = 7;
constexpr int kMaxForcedPliesBeyondDepth = 8;
constexpr int64_t kWonBoard = int64_t{1} << 50;

// An alpha-beta search. Scores are meaningless once exhausted() is true.
struct LookaheadSearch {
  bool exhausted() const { return board.work() >= limit; }
  bool gravity() const { return board.rules().gravity; }

  int64_t ScoreOfMove(CellIndex move, Player player, int depth, int64_t alpha, int64_t beta) {
    const SearchBoard::TrialMove trial(board, move, player);
    return -Score(Opponent(player), depth - 1, -beta, -alpha);
  }

  // For the player to move.
  int64_t Score(Player player, int depth, int64_t alpha, int64_t beta) {
    // Without gravity there is no immediate win here, since the opponent had to block it.
    if (gravity() && !board.WinningCells(player).empty()) return kWonBoard - board.trial_count();
    std::vector<CellIndex> moves = board.WinningCells(Opponent(player));
    if (moves.size() > 1 || (moves.size() == 1 && !board.IsLegal(moves.front(), player))) {
      return board.trial_count() - kWonBoard;
    }
    if (moves.empty() && depth > 0) moves = ranking.Promising(player, kWidth);
    if (moves.empty() || depth <= -kMaxForcedPliesBeyondDepth) return board.Lead(player);
    for (const CellIndex move : moves) {
      alpha = std::max(alpha, ScoreOfMove(move, player, depth, alpha, beta));
      if (alpha >= beta || exhausted()) break;
    }
    return alpha;
  }

  SearchBoard& board;
  Ranking& ranking;
  int64_t limit;
};

}  // namespace

CellIndex LookAhead(SearchBoard& board, Ranking& ranking, Player player,
                    std::vector<CellIndex> candidates, int64_t budget) {
  LookaheadSearch search{board, ranking, board.work() + budget};
  const int max_depth = search.gravity() ? kMaxDepthWithGravity : kMaxDepth;
  for (int depth = 2; depth <= max_depth && candidates.size() > 1; depth += 2) {
    int64_t best = -kWonBoard;
    for (auto move = candidates.begin(); move != candidates.end(); ++move) {
      const int64_t score = search.ScoreOfMove(*move, player, depth, best, kWonBoard);
      if (search.exhausted()) return candidates.front();
      if (score <= best) continue;
      best = score;
      std::rotate(candidates.begin(), move, move + 1);
    }
  }
  return candidates.front();
}

}  // namespace tictactoe::service
