#include "service/bot/searches.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace tictactoe::service {
namespace {

// A win scores 1 more than the cells that it leaves free, and a draw 0.
constexpr int kMaxScore = kMaxSolvedArea;

// An alpha-beta search to the end of the game.
class Solver {
 public:
  // Moves are tried in the order of `cells`, which holds every free one.
  Solver(SearchBoard& board, std::vector<Cell> cells) : board_(board), cells_(std::move(cells)) {}

  // Outside alpha..beta the score is only a bound. An illegal move scores alpha.
  int ScoreOfMove(Move move, int alpha, int beta) {
    if (!board_.position().IsLegal(move)) return alpha;
    const SearchBoard::TrialMove trial(board_, board_.IndexAt(move.cell), move.player);
    return -Score(Opponent(move.player), -beta, -alpha);
  }

 private:
  struct Bounds {
    int8_t lowest = -kMaxScore;
    int8_t highest = kMaxScore;
  };

  int Score(Player player, int alpha, int beta) {
    const int left = static_cast<int>(cells_.size()) - board_.trial_count();
    if (!board_.WinningCells(player).empty()) return left;
    const std::vector<CellIndex> threats = board_.WinningCells(Opponent(player));
    if (threats.size() > 1) return 1 - left;

    // Nobody wins sooner than by filling their fullest window.
    alpha = std::max(alpha, -std::max(0, left + 1 - 2 * FewestMissing(Opponent(player))));
    beta = std::min(beta, std::max(0, left + 2 - 2 * FewestMissing(player)));
    if (alpha >= beta) return alpha;

    Bounds bounds = known_[board_.hash()];
    if (bounds.lowest >= beta) return bounds.lowest;
    if (bounds.highest <= alpha) return bounds.highest;

    int best = alpha;
    for (const Cell cell : cells_) {
      if (!threats.empty() && threats.front() != board_.IndexAt(cell)) continue;
      best = std::max(best, ScoreOfMove({cell, player}, best, beta));
      if (best >= beta) break;
    }
    if (best > alpha) bounds.lowest = static_cast<int8_t>(best);
    if (best < beta) bounds.highest = static_cast<int8_t>(best);
    known_[board_.hash()] = bounds;
    return best;
  }

  // The fewest marks that any of the player's open windows lacks.
  int FewestMissing(Player player) {
    for (int missing = 1; missing <= board_.win_length(); ++missing) {
      if (!board_.ForEachWindow(player, missing, [](Window) { return false; })) return missing;
    }
    return kMaxSolvedArea + 1;
  }

  SearchBoard& board_;
  const std::vector<Cell> cells_;
  absl::flat_hash_map<uint64_t, Bounds> known_;
};

}  // namespace

Suggestion Solve(SearchBoard& board, Player player, uint64_t salt) {
  std::vector<Cell> cells = board.FreeCells();
  Solver solver(board, cells);
  // A threat is blocked even if the game is lost anyway.
  if (const auto blocks = board.WinningCells(Opponent(player)); !blocks.empty()) {
    cells = {board.CellAt(blocks.front())};
  }
  const int cols = board.position().rules().cols;
  std::ranges::sort(cells, {},
                    [&](Cell cell) { return Scramble(salt + cell.row * cols + cell.col); });
  Cell best = cells.front();
  int best_score = -kMaxScore;
  for (const Cell cell : cells) {
    const int score = solver.ScoreOfMove({cell, player}, best_score, kMaxScore);
    if (score <= best_score) continue;
    best = cell;
    best_score = score;
  }
  if (best_score == 0) return {best, Outcome::kDraw};
  return {best, best_score > 0 ? Outcome::kWin : Outcome::kLoss};
}

}  // namespace tictactoe::service
