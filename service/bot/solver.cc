#include "service/bot/solver.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "service/bot/scramble.h"

namespace tictactoe::service {
namespace {

// A set of cells, a bit each, in reading order.
using Cells = uint32_t;

// A win scores 1 more than the cells that it leaves free, and a draw 0.
constexpr int kMaxScore = kMaxSolvedArea;

Cells BitOf(const Rules& rules, Cell cell) {
  return rules.Contains(cell) ? Cells{1} << (cell.row * rules.cols + cell.col) : 0;
}

class Solver {
 public:
  explicit Solver(const Rules& rules) : board_((Cells{1} << rules.area()) - 1) {
    std::array<int, kMaxSolvedArea> crossings{};
    for (int index = 0; index < rules.area(); ++index) {
      order_.push_back(index);
      const Cell first{index / rules.cols, index % rules.cols};
      for (const Cell step : kDirections) {
        WinningLine line;
        for (int i = 0; i < rules.win_length; ++i) line.cells |= BitOf(rules, first + step * i);
        if (std::popcount(line.cells) < rules.win_length) continue;
        if (rules.exact_length) {
          line.ends =
              BitOf(rules, first + step * -1) | BitOf(rules, first + step * rules.win_length);
        }
        lines_.push_back(line);
        for (int i = 0; i < rules.area(); ++i) crossings[i] += (line.cells >> i) & 1;
      }
    }
    std::stable_sort(order_.begin(), order_.end(),
                     [&](int a, int b) { return crossings[a] > crossings[b]; });
  }

  // The score for the player to move, who holds `own`. Outside alpha..beta it is only a bound.
  int Score(Cells own, Cells other, int alpha, int beta) {
    const Cells free = board_ & ~own & ~other;
    const int left = std::popcount(free);
    const Outlook mine = OutlookOf(own, other);
    if (mine.wins != 0) return left;
    const Outlook theirs = OutlookOf(other, own);
    if (std::popcount(theirs.wins) > 1) return 1 - left;

    // Nobody wins sooner than by filling their fullest line.
    alpha = std::max(alpha, -std::max(0, left + 1 - 2 * theirs.fewest_missing));
    beta = std::min(beta, std::max(0, left + 2 - 2 * mine.fewest_missing));
    if (alpha >= beta) return alpha;

    const uint32_t key = own << kMaxSolvedArea | other;
    Bounds bounds = known_[key];
    if (bounds.lowest >= beta) return bounds.lowest;
    if (bounds.highest <= alpha) return bounds.highest;

    const Cells moves = theirs.wins != 0 ? theirs.wins : free;
    int best = alpha;
    for (const int index : order_) {
      const Cells move = moves & Cells{1} << index;
      if (move != 0) best = std::max(best, -Score(other, own | move, -beta, -best));
      if (best >= beta) break;
    }
    if (best > alpha) bounds.lowest = static_cast<int8_t>(best);
    if (best < beta) bounds.highest = static_cast<int8_t>(best);
    known_[key] = bounds;
    return best;
  }

 private:
  struct WinningLine {
    Cells cells = 0;
    Cells ends = 0;  // Where a mark of the same player's would make it too long.
  };
  struct Outlook {
    Cells wins = 0;
    int fewest_missing = kMaxSolvedArea + 1;
  };
  struct Bounds {
    int8_t lowest = -kMaxScore;
    int8_t highest = kMaxScore;
  };

  Outlook OutlookOf(Cells own, Cells other) const {
    Outlook outlook;
    for (const WinningLine& line : lines_) {
      if ((line.cells & other) != 0 || (line.ends & own) != 0) continue;
      const int missing = std::popcount(line.cells & ~own);
      if (missing == 1) outlook.wins |= line.cells & ~own;
      outlook.fewest_missing = std::min(outlook.fewest_missing, missing);
    }
    return outlook;
  }

  Cells board_;
  std::vector<WinningLine> lines_;
  std::vector<int> order_;  // The cells on the most lines first.
  absl::flat_hash_map<uint32_t, Bounds> known_;
};

}  // namespace

Cell Solve(const Position& position, uint64_t salt) {
  const Rules& rules = position.rules;
  Cells own = 0;
  Cells other = 0;
  for (const Move& move : position.moves) {
    (move.player == position.to_move ? own : other) |= BitOf(rules, move.cell);
  }
  std::vector<int> free;
  for (int index = 0; index < rules.area(); ++index) {
    if (((own | other) >> index & 1) == 0) free.push_back(index);
  }
  std::sort(free.begin(), free.end(),
            [&](int a, int b) { return Scramble(salt + a) < Scramble(salt + b); });

  Solver solver(rules);
  int best = free.front();
  int best_score = -kMaxScore;
  for (const int index : free) {
    const int score = -solver.Score(other, own | Cells{1} << index, -kMaxScore, -best_score);
    if (score <= best_score) continue;
    best = index;
    best_score = score;
  }
  return {best / rules.cols, best % rules.cols};
}

}  // namespace tictactoe::service
