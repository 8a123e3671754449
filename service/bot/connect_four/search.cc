// Chooses a move by putting questions to the solver. Each answer is a fact about the position, so
// the choice doesn't depend on how the solver found it.

#include <algorithm>

#include "service/bot/connect_four/book.h"
#include "service/bot/connect_four/solver.h"
#include "service/bot/searches.h"

namespace tictactoe::service {
namespace connect_four {
namespace {

// A game that ends within so many plies is won as quickly, or lost as slowly, as it can be. To tell
// the length of a longer one would cost far more than its outcome does.
constexpr int kExactPlies = 16;
// In positions, for a board that has no book.
constexpr int64_t kSolverBudget = 500'000;

class MoveChooser {
 public:
  MoveChooser(const Turn& turn, uint64_t salt, Solver::Options options)
      : grid_(turn.rules.rows, turn.rules.cols),
        state_(grid_.StateOf(turn)),
        solver_(grid_, std::move(options)) {
    // A threat is blocked even if the game is lost anyway.
    const Cells blocks = grid_.Blocks(state_);
    for (Cells rest = blocks != 0 ? blocks : grid_.Playable(state_); rest != 0;
         rest = WithoutFirst(rest)) {
      moves_.push_back(FirstOf(rest));
    }
    std::ranges::sort(moves_, {}, [salt](Cells move) { return Scramble(salt + move); });
  }

  EqualMoves Choose() {
    // The mover can win only on an odd ply, and lose only on an even one.
    for (int plies = 2; plies <= std::min(kExactPlies, state_.free); ++plies) {
      const int score = state_.free - plies + 1;  // For whoever wins on that ply.
      if (plies % 2 == 0) {
        if (!DropMovesBelow(1 - score)) return Result(Outcome::kLoss);
      } else if (KeepFirstMoveThatReaches(score)) {
        return Result(Outcome::kWin);
      }
    }
    const Outcome outcome = solver_.Solve(state_);
    if (outcome == Outcome::kUnknown || outcome == Outcome::kLoss) return Result(outcome);
    const bool found = KeepFirstMoveThatReaches(outcome == Outcome::kWin ? 1 : 0);
    return Result(found ? outcome : Outcome::kUnknown);
  }

 private:
  // Nullopt if the solver gave up.
  std::optional<bool> MoveReaches(Cells move, int score) {
    const std::optional<bool> refuted = solver_.Reaches(grid_.After(state_, move), 1 - score);
    return refuted ? std::optional(!*refuted) : std::nullopt;
  }

  // Drops the moves that are proved to score less. If all are, keeps them and returns false.
  bool DropMovesBelow(int score) {
    std::vector<Cells> kept = moves_;
    std::erase_if(kept, [&](Cells move) { return MoveReaches(move, score) == false; });
    if (kept.empty()) return false;
    moves_ = std::move(kept);
    return true;
  }

  // If no move is proved to reach the score, keeps them all and returns false.
  bool KeepFirstMoveThatReaches(int score) {
    const auto first =
        std::ranges::find_if(moves_, [&](Cells move) { return MoveReaches(move, score) == true; });
    if (first == moves_.end()) return false;
    moves_ = {*first};
    return true;
  }

  EqualMoves Result(Outcome outcome) const {
    EqualMoves result{.outcome = outcome};
    for (const Cells move : moves_) result.cells.push_back(grid_.CellOf(move));
    return result;
  }

  const Grid grid_;
  const State state_;
  Solver solver_;
  std::vector<Cells> moves_;  // The ones still in the running, in the salt's order.
};

}  // namespace
}  // namespace connect_four

bool SuitsSearchOfConnectFour(const Rules& rules) {
  const Rules known{.rows = rules.rows, .cols = rules.cols, .win_length = 4, .gravity = true};
  return RulesOfPlay(rules) == known && connect_four::Grid::Fits(rules.rows, rules.cols);
}

EqualMoves SearchConnectFour(const Turn& turn, uint64_t salt, const std::stop_token& stop) {
  using connect_four::Book;
  connect_four::Solver::Options options{.stop = stop};
  if (turn.rules.rows == Book::kRows && turn.rules.cols == Book::kCols) {
    options.book = &Book::Get();
  } else {
    options.budget = connect_four::kSolverBudget;
  }
  return connect_four::MoveChooser(turn, salt, std::move(options)).Choose();
}

}  // namespace tictactoe::service
