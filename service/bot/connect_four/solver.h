#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "service/bot/connect_four/grid.h"
#include "service/bot/connect_four/transposition_table.h"
#include "service/bot/outcome.h"

namespace tictactoe::service::connect_four {

class Book;

// Proves scores by searching to the end of the game. A score is for the player to move: a win
// scores 1 more than the cells that it leaves free, a loss the negative of that, and a draw 0.
//
// Its table lasts from one question to the next. That saves time and changes no answer, but it does
// change how far a budget goes. Not thread-safe.
class Solver {
 public:
  struct Options {
    const Book* book = nullptr;  // Only for the book's own grid.
    int64_t budget = INT64_MAX;  // The positions that may be searched, over all questions.
    std::stop_token stop;
    unsigned table_doublings = 0;
  };

  Solver(const Grid& grid, Options options);

  // Whether the score is at least `score`. A question about a quick win or loss is quick to answer,
  // since longer games can't bear on it. Nullopt if the budget is spent, or `stop` is requested,
  // before the answer is known.
  std::optional<bool> Reaches(const State& state, int score);
  Outcome Solve(const State& state);

 private:
  // These two are as Reaches, for a player who has no winning move. Search is only for a question
  // that ReachesWithoutSearch leaves open.
  std::optional<bool> ReachesWithoutSearch(const State& state, int score) const;
  std::optional<bool> Search(const State& state, int score);
  // Moves of higher rank are tried first.
  int Rank(const State& before, Cells move, const State& after) const;

  const Grid grid_;
  const Options options_;
  TranspositionTable table_;
  std::array<int, 64> cell_ranks_{};  // By bit.
  int64_t searched_ = 0;
};

}  // namespace tictactoe::service::connect_four
