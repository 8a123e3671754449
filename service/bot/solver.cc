#include "service/bot/searches.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace tictactoe::service {
namespace {

constexpr int kMaxFreeCells = 32;
// In the steps that SearchBoard::work() counts, for a board of over kMaxSolvedArea cells.
constexpr int64_t kEndingBudget = 16'000'000;
// A win scores 1 more than the cells that it leaves free, and a draw 0.
constexpr int kMaxScore = kMaxFreeCells;

// An alpha-beta search to the end of the game.
class Solver {
 public:
  // Moves are tried in the order of `cells`, which holds every free one.
  Solver(SearchBoard& board, std::vector<Cell> cells)
      : board_(board),
        cells_(std::move(cells)),
        limit_(board.rules().area() <= kMaxSolvedArea ? INT64_MAX : board.work() + kEndingBudget) {}

  // Scores are meaningless once this is true.
  bool gave_up() const { return gave_up_; }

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
    const int left = board_.free_count();
    if (left == 0) return 0;
    gave_up_ |= board_.work() >= limit_ || (board_.rules().renju && !HasLegalMove(player));
    if (gave_up_) return 0;
    if (!board_.WinningCells(player).empty()) return left;
    const std::vector<CellIndex> threats = board_.WinningCells(Opponent(player));
    if (threats.size() > 1) return 1 - left;

    alpha = std::max(alpha, -HighestScore(Opponent(player), left - 1));
    beta = std::min(beta, HighestScore(player, left));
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

  // Quicker than the board's, which would pass over every mark.
  bool HasLegalMove(Player player) {
    return std::ranges::any_of(
        cells_, [&](Cell cell) { return board_.IsLegal(board_.IndexAt(cell), player); });
  }

  // For a player whose next turn has `left` free cells. Nobody wins sooner than by filling their
  // fullest window.
  int HighestScore(Player player, int left) {
    for (int missing = 1; 2 * missing <= left + 1; ++missing) {
      if (!board_.ForEachWindow(player, missing, [](Window) { return false; })) {
        return left + 2 - 2 * missing;
      }
    }
    // A draw is not certain while Black may yet be left with no move.
    return board_.rules().renju && player == Player::kTwo ? 1 : 0;
  }

  SearchBoard& board_;
  const std::vector<Cell> cells_;
  const int64_t limit_;  // The work at which it gives up.
  bool gave_up_ = false;
  absl::flat_hash_map<uint64_t, Bounds> known_;
};

}  // namespace

std::optional<Suggestion> Solve(SearchBoard& board, Player player, uint64_t salt,
                                std::optional<Cell> preferred) {
  if (board.free_count() > kMaxFreeCells || !board.ListsEveryWindow(kMaxFreeCells)) {
    return std::nullopt;
  }
  std::vector<Cell> cells = board.FreeCells();
  Solver solver(board, cells);
  // A threat is blocked even if the game is lost anyway.
  const std::vector<CellIndex> blocks = board.WinningCells(Opponent(player));
  if (!blocks.empty() && board.IsLegal(blocks.front(), player))
    cells = {board.CellAt(blocks.front())};
  const int cols = board.rules().cols;
  std::ranges::sort(cells, {}, [&](Cell cell) {
    return std::pair(cell != preferred, Scramble(salt + cell.row * cols + cell.col));
  });
  std::optional<Suggestion> best;
  int best_score = -kMaxScore;
  for (const Cell cell : cells) {
    const int score = solver.ScoreOfMove({cell, player}, best_score, kMaxScore);
    if (solver.gave_up()) return std::nullopt;
    if (score <= best_score) continue;
    best = {cell, OutcomeOfScore(score)};
    best_score = score;
  }
  return best;
}

}  // namespace tictactoe::service
