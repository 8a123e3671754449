// An alpha-beta search that deepens until its budget is spent. Forced replies cost little or no
// depth, and each leaf is searched for a win by fours.

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "service/bot/five/shape_board.h"
#include "service/bot/five/transpositions.h"
#include "service/bot/searches.h"

namespace tictactoe::service {
namespace five {
namespace {

constexpr int kMaxSide = 32;
constexpr int64_t kBudget = 110'000;  // In marks placed.
constexpr int kPly = 4;               // Depth is counted in quarters of a ply.
constexpr int kMaxPlies = 80;
constexpr int kFoursAtLeaf = 8;
constexpr int kFoursAtRoot = 25;
constexpr int kMaxEvaluation = 10'000;

struct Candidate {
  int rank;
  int point;
};
using Candidates = absl::InlinedVector<Candidate, 128>;

class Search {
 public:
  Search(const Turn& turn, uint64_t salt)
      : board_(turn), salt_(salt), side_(IndexOf(turn.player)) {}

  std::optional<Cell> BestMove() {
    Candidates moves = MovesFor(side_, -1);
    if (moves.empty()) return std::nullopt;
    if (const int win = board_.Find(side_, Threat::kWinningFour); win >= 0)
      return board_.CellAt(win);
    for (int fours = 2; fours <= kFoursAtRoot && work_ < kBudget / 8; fours += 1 + fours / 2) {
      if (const int win = WinByFours(side_, fours, -1, Threat::kFour); win >= 0)
        return board_.CellAt(win);
    }
    for (Candidate& move : moves)
      move.rank = move.rank * 16 + static_cast<int>(Scramble(salt_ ^ move.point) % 16);
    std::ranges::stable_sort(moves, std::greater(), &Candidate::rank);
    for (int depth = 2 * kPly;
         depth < kMaxPlies * kPly && work_ < kBudget * 3 / 4 && moves.size() > 1; depth += kPly) {
      if (IsDecided(SearchRoot(moves, depth))) break;
    }
    return board_.CellAt(moves.front().point);
  }

 private:
  bool exhausted() const { return work_ >= kBudget; }

  // Moves the best move to the front and returns its score. If all lose, the slowest loss is best.
  int SearchRoot(Candidates& moves, int depth) {
    int best = -kWin;
    for (int index = 0; index < std::ssize(moves); ++index) {
      const int score = ScoreOfMove(moves[index].point, side_, index, depth - kPly, best, kWin, 0);
      if (exhausted()) break;
      if (score <= best) continue;
      best = score;
      std::rotate(moves.begin(), moves.begin() + index, moves.begin() + index + 1);
    }
    return best;
  }

  // `index` is the move's place in the order of trial. Moves after the first are tested only for
  // whether they beat alpha, late quiet ones at less depth, and are searched in full if they do.
  int ScoreOfMove(int point, int side, int index, int depth, int alpha, int beta, int ply) {
    const bool quiet = board_.PatternAt(point, side).threat == Threat::kNone;
    balances_[ply] = Balance(side);
    Place(point, side);
    int score = alpha + 1;
    if (index > 0) {
      const bool threatens = board_.Count(side, Threat::kWinningFour) > 0;
      const int reduction = index < 8 ? kPly : 2 * kPly;
      if (index >= 3 && quiet && !threatens && !IsDecided(alpha) && depth > 0)
        score = -Score(1 - side, depth - reduction, -alpha - 1, -alpha, ply + 1);
      if (score > alpha) score = -Score(1 - side, depth, -alpha - 1, -alpha, ply + 1);
    }
    if (index == 0 || (score > alpha && score < beta))
      score = -Score(1 - side, depth, -beta, -alpha, ply + 1);
    board_.Undo(point, side);
    return score;
  }

  // Meaningless once the budget is spent.
  int Score(int side, int depth, int alpha, int beta, int ply) {
    const int other = 1 - side;
    if (board_.Count(side, Threat::kFive) > 0) return kWin - ply - 1;
    if (board_.Count(other, Threat::kFive) > 0) {
      const int block = board_.Find(other, Threat::kFive);
      if (board_.Count(other, Threat::kFive) > 1 || !board_.IsLegal(block, side))
        return ply + 2 - kWin;
      return ply < kMaxPlies ? ScoreOfMove(block, side, 0, depth, alpha, beta, ply) : 0;
    }
    if (board_.Find(side, Threat::kWinningFour) >= 0) return kWin - ply - 3;
    if (exhausted() || ply >= kMaxPlies) return 0;

    const uint64_t hash = board_.hash() + side;
    const Transpositions::Entry known = table_.Find(hash, ply);
    if (known.Settles(depth, alpha, beta)) return known.score;
    const bool threatened = board_.Count(other, Threat::kWinningFour) > 0;
    // The balance swings with each move, so a leaf takes its mean over the last two positions.
    const int evaluation =
        std::clamp((Balance(side) - balances_[ply - 1]) / 2, -kMaxEvaluation, kMaxEvaluation);
    if (depth <= 0 && !threatened && evaluation >= beta) return evaluation;
    if (known.move < 0 && WinByFours(side, kFoursAtLeaf, -1, Threat::kFourAndMore) >= 0)
      return kWin - ply - 2 * (kFoursAtLeaf - unused_fours_) - 3;
    if (depth <= (threatened ? -kPly : 0)) return evaluation;

    const auto [score, move] =
        ScoreMoves(side, depth - (threatened ? kPly / 2 : kPly), alpha, beta, ply, known.move);
    if (!exhausted()) table_.Store(hash, ply, depth, alpha, beta, score, move);
    return score;
  }

  // The best score, and its move.
  std::pair<int, int> ScoreMoves(int side, int depth, int alpha, int beta, int ply, int first) {
    Candidates moves = MovesFor(side, first);
    const bool threatened = board_.Count(1 - side, Threat::kWinningFour) > 0;
    if (moves.empty()) return {threatened ? ply + 4 - kWin : 0, -1};
    const int max_moves = 7 + std::max(depth, 0) * 3 / kPly;
    std::pair best{-kWin, -1};
    for (int index = 0; index < std::ssize(moves) && best.first < beta && !exhausted(); ++index) {
      // If every move so far loses, try more of them: the defence may have a low rank.
      if (index >= (IsDecided(best.first) && best.first < 0 ? 4 * max_moves : max_moves)) break;
      std::swap(moves[index], *std::ranges::max_element(moves.begin() + index, moves.end(), {},
                                                        &Candidate::rank));
      const int score = ScoreOfMove(moves[index].point, side, index, depth,
                                    std::max(alpha, best.first), beta, ply);
      if (score > best.first) best = {score, moves[index].point};
    }
    return best;
  }

  // The moves worth trying, with `first` ranked highest. Against an open three, the only ones are
  // the points where either side could make a four.
  Candidates MovesFor(int side, int first) const {
    const bool threatened = board_.Find(1 - side, Threat::kWinningFour) >= 0;
    Candidates moves;
    board_.ForEachFree([&](int point) {
      const Pattern own = board_.PatternAt(point, side), theirs = board_.PatternAt(point, 1 - side);
      int rank = 3 * own.value + 2 * theirs.value;
      const bool matters =
          threatened ? own.threat != Threat::kNone || theirs.threat != Threat::kNone : rank > 0;
      if (!matters || !board_.IsLegal(point, side)) return;
      if (theirs.threat == Threat::kWinningFour) rank += 1000;
      moves.push_back({point == first ? INT16_MAX : rank, point});
    });
    return moves;
  }

  // The first move of a win by at most `fours` fours, or -1. Tries only threats of at least `least`
  // that are in line with the previous four, `last`, or anywhere if `last` is -1.
  int WinByFours(int side, int fours, int last, Threat least) {
    if (fours == 0 || exhausted()) return -1;
    unused_fours_ = fours;
    const auto wins = [&](int point, Threat needed) {
      return board_.PatternAt(point, side).threat >= needed && board_.IsLegal(point, side) &&
             FourWins(point, side, fours, least);
    };
    // The defender's block has made a four, so the attacker must block it with another four.
    if (const int forced = board_.Find(1 - side, Threat::kFive); forced >= 0) {
      return wins(forced, Threat::kFour) ? forced : -1;
    }
    if (const int win = board_.Find(side, Threat::kWinningFour); win >= 0) return win;
    if (board_.Count(side, least) + board_.Count(side, Threat::kFourAndMore) == 0) return -1;
    if (last >= 0) return FirstInLine(last, [&](int point) { return wins(point, least); });
    int found = -1;
    board_.ForEachFree([&](int point) {
      if (found < 0 && wins(point, least)) found = point;
    });
    return found;
  }

  bool FourWins(int point, int side, int fours, Threat least) {
    Place(point, side);
    const int block = FirstInLine(
        point, [&](int each) { return board_.PatternAt(each, side).threat == Threat::kFive; });
    bool wins = block >= 0 && board_.Count(1 - side, Threat::kFive) == 0;
    if (wins && board_.Count(side, Threat::kFive) == 1 && board_.IsLegal(block, 1 - side)) {
      Place(block, 1 - side);
      wins = WinByFours(side, fours - 1, point, least) >= 0;
      board_.Undo(block, 1 - side);
    }
    board_.Undo(point, side);
    return wins;
  }

  // The first free point that could be in a five with `origin`, and passes the test, or -1.
  template <typename Test>
  int FirstInLine(int origin, Test test) {
    for (const int step : board_.steps()) {
      for (int point = origin - 4 * step; point <= origin + 4 * step; point += step) {
        if (board_.IsFree(point) && test(point)) return point;
      }
    }
    return -1;
  }

  void Place(int point, int side) {
    ++work_;
    board_.Place(point, side);
  }

  int Balance(int side) const { return board_.Value(side) - board_.Value(1 - side); }

  ShapeBoard board_;
  const uint64_t salt_;
  const int side_;
  Transpositions table_;
  // The balance at each ply, for the side that moved there.
  std::array<int, kMaxPlies + 1> balances_{};
  int64_t work_ = 0;
  int unused_fours_ = 0;  // Left over by the latest win that WinByFours found.
};

}  // namespace
}  // namespace five

bool SuitsSearchOfFive(const Rules& rules) {
  const Rules known{.rows = rules.rows,
                    .cols = rules.cols,
                    .win_length = 5,
                    .exact_length = rules.exact_length,
                    .renju = rules.renju};
  return RulesOfPlay(rules) == known && std::max(rules.rows, rules.cols) <= five::kMaxSide;
}

std::optional<Cell> SearchFive(const Turn& turn, uint64_t salt) {
  return five::Search(turn, salt).BestMove();
}

}  // namespace tictactoe::service
