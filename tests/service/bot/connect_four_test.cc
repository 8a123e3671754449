// The solver, its book and the bot that stands on them, against minimax and published answers.

#include <map>
#include <random>
#include <set>
#include <thread>

#include "service/bot/connect_four/book.h"
#include "service/bot/connect_four/follow_up.h"
#include "service/bot/connect_four/solver.h"
#include "service/bot/searches.h"
#include "tests/service/bot/minimax.h"
#include "tests/service/bot/positions.h"
#include "tests/service/bot/table.h"
#include "tests/support/seed.h"

namespace tictactoe::service::connect_four {
namespace {

using enum BotLevel;
using enum Outcome;
using enum Player;
using testing::ElementsAre;
using testing::Gt;
using testing::Pair;

Rules FourWithGravity(int rows = 6, int cols = 7) {
  return *Resolve({.rows = rows, .cols = cols, .win_length = 4, .gravity = true});
}

std::vector<Rules> EveryBoardThatFits() {
  std::vector<Rules> boards;
  for (int rows = 1; rows <= 64; ++rows) {
    for (int cols = rows < 4 ? 4 : 1; Grid::Fits(rows, cols); ++cols) {
      boards.push_back(FourWithGravity(rows, cols));
    }
  }
  return boards;
}

// Each digit is a move's column, from 1.
Turn TurnAfter(std::string_view columns, const Rules& rules = FourWithGravity()) {
  Position position(rules);
  for (const char column : columns) {
    position.Place({position.LandingCell(column - '1'), position.mark_count() % 2 ? kTwo : kOne});
  }
  return position.TurnOf(columns.size() % 2 ? kTwo : kOne);
}

// Checks the solver's exact score in every position that can follow, with one table for them all.
// Counts what following up proves there.
void CheckSolverFrom(const Position& position, Solver& solver, std::map<FollowUp, int>& proofs) {
  const Grid grid(position.rules().rows, position.rules().cols);
  Minimax minimax(position, [&](const Turn& turn, int score) {
    const State state = grid.StateOf(turn);
    ASSERT_EQ(solver.Reaches(state, score), true) << grid.Key(state);
    ASSERT_EQ(solver.Reaches(state, score + 1), false) << grid.Key(state);
    ASSERT_EQ(solver.Solve(state), OutcomeOfScore(score)) << grid.Key(state);
    if ((grid.Playable(state) & (state.own_threats | state.their_threats)) != 0) return;
    const FollowUp proof = JudgeFollowUp(grid, state);
    ASSERT_TRUE(proof != FollowUp::kMoverLoses || score < 0) << grid.Key(state);
    ASSERT_TRUE(proof != FollowUp::kMoverCannotWin || score <= 0) << grid.Key(state);
    ++proofs[proof];
  });
  for (const Player player : {kOne, kTwo}) minimax.Score(player);
}

TEST(SlowConnectFourSolver, AgreesWithMinimaxInEndingsOnEveryBoardThatFits) {
  std::mt19937 random(kSeed);
  std::map<FollowUp, int> proofs;
  for (const Rules& rules : EveryBoardThatFits()) {
    SCOPED_TRACE(testing::Message() << rules.rows << "x" << rules.cols);
    Solver solver(Grid(rules.rows, rules.cols), {});
    for (const int free : {4, 5, 6, 7})
      CheckSolverFrom(QuietPosition(rules, free, random), solver, proofs);
  }
  EXPECT_THAT(proofs, ElementsAre(Pair(FollowUp::kProvesNothing, Gt(100)),
                                  Pair(FollowUp::kMoverCannotWin, Gt(100)),
                                  Pair(FollowUp::kMoverLoses, Gt(100))));
}

TEST(SlowConnectFourSolver, AgreesWithMinimaxInAllOfFourByFourAndInLongEndings) {
  std::mt19937 random(kSeed);
  std::map<FollowUp, int> proofs;
  Solver small(Grid(4, 4), {});
  CheckSolverFrom(Position(FourWithGravity(4, 4)), small, proofs);
  for (const auto& [rows, cols] : {std::pair{5, 5}, {5, 7}, {6, 7}, {7, 6}}) {
    SCOPED_TRACE(testing::Message() << rows << "x" << cols);
    Solver solver(Grid(rows, cols), {});
    for (int round = 0; round < 8; ++round) {
      CheckSolverFrom(QuietPosition(FourWithGravity(rows, cols), 13, random), solver, proofs);
    }
  }
  EXPECT_GT(proofs[FollowUp::kMoverLoses], 1000);
}

// As John Tromp published them.
TEST(ConnectFourSolver, GivesThePublishedOutcomesOfSmallBoards) {
  const std::tuple<int, int, Outcome> boards[] = {{4, 5, kDraw}, {4, 6, kLoss}, {4, 7, kDraw},
                                                  {5, 5, kDraw}, {6, 4, kDraw}, {6, 5, kDraw}};
  for (const auto& [rows, cols, outcome] : boards) {
    const Grid grid(rows, cols);
    EXPECT_EQ(Solver(grid, {}).Solve(grid.Empty()), outcome) << rows << "x" << cols;
  }
}

// To solve the empty board of 7x8 would take hours.
TEST(ConnectFourSolver, GivesUpWhenItsBudgetIsSpentOrItIsStopped) {
  const Grid grid(7, 8);
  EXPECT_EQ(Solver(grid, {.budget = 1000}).Solve(grid.Empty()), kUnknown);

  std::jthread search([&](const std::stop_token& stop) {
    EXPECT_EQ(Solver(grid, {.stop = stop}).Solve(grid.Empty()), kUnknown);
  });
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

TEST(ConnectFourSolver, NeverGivesAWrongOutcomeForWantOfBudget) {
  const Grid grid(4, 6);
  std::set<Outcome> outcomes;
  for (int64_t budget = 1; budget < 10'000'000; budget *= 3) {
    Solver solver(grid, {.budget = budget});
    // The second question meets whatever the first left in the table.
    outcomes.insert({solver.Solve(grid.Empty()), solver.Solve(grid.Empty())});
  }
  EXPECT_THAT(outcomes, ElementsAre(kUnknown, kLoss));
}

TEST(OpeningBook, HasTrompsCounts) {
  const Grid grid(Book::kRows, Book::kCols);
  const std::vector<State> positions = Book::Positions();
  EXPECT_EQ(positions.size(), 91'295U);
  std::map<Outcome, int> counts;
  for (const State& state : positions) {
    const Outcome outcome = Book::Get().Find(state);
    ASSERT_NE(outcome, kUnknown);
    // He left out the positions in which either side has a move that wins at once.
    if ((grid.Playable(state) & (state.own_threats | state.their_threats)) == 0) ++counts[outcome];
  }
  EXPECT_THAT(counts, ElementsAre(Pair(kWin, 44'473), Pair(kDraw, 6'449), Pair(kLoss, 16'635)));
}

TEST(SlowOpeningBook, AgreesWithTheSolverOnASample) {
  std::mt19937 random(kSeed);
  const Grid grid(Book::kRows, Book::kCols);
  const std::vector<State> positions = Book::Positions();
  Solver solver(grid, {});
  for (int i = 0; i < 200; ++i) {
    const State state = positions[random() % positions.size()];
    const State mirrored{grid.Mirror(state.own), grid.Mirror(state.taken),
                         grid.Mirror(state.own_threats), grid.Mirror(state.their_threats),
                         state.free};
    const Outcome outcome = solver.Solve(state);
    EXPECT_EQ(Book::Get().Find(state), outcome) << grid.Key(state);
    EXPECT_EQ(Book::Get().Find(mirrored), outcome) << grid.Key(state);
  }
}

TEST(BestAtConnectFour, KnowsThatOnlyTheMiddleColumnWins) {
  const Suggestion opening = SuggestMove(TurnAfter(""), kBest, 0).value();
  EXPECT_EQ(opening.cell, (Cell{5, 3}));
  EXPECT_EQ(opening.outcome, kWin);
  std::vector<Outcome> for_second_player;
  for (const char* column : {"1", "2", "3", "4", "5", "6", "7"}) {
    for_second_player.push_back(SuggestMove(TurnAfter(column), kBest, 0)->outcome);
  }
  EXPECT_THAT(for_second_player, ElementsAre(kWin, kWin, kDraw, kLoss, kDraw, kWin, kWin));
}

// With free turns, O can have the lowest mark of every column.
TEST(BestAtConnectFour, SolvesAPositionThatTakingTurnsCannotReach) {
  Table table(FourWithGravity());
  for (int col : {0, 2, 3, 4}) table.Play({{5, col}, kTwo});
  for (int col : {0, 2, 3, 4}) table.Play({{4, col}, kOne});
  const Turn turn = table.game().position().TurnOf(kOne);
  EXPECT_EQ(Book::Get().Find(Grid(6, 7).StateOf(turn)), kUnknown);
  EXPECT_EQ(SuggestMove(turn, kBest, 0)->outcome, kLoss);
}

TEST(BestAtConnectFour, WinsAsQuicklyAndLosesAsSlowlyAsMinimaxInEndings) {
  std::mt19937 random(kSeed);
  std::map<Outcome, int> choices_that_mattered;
  for (int round = 0; round < 150; ++round) {
    const Position position = QuietPosition(FourWithGravity(5 + round % 3, 7), 10, random);
    Minimax minimax(position);
    for (const Player player : {kOne, kTwo}) {
      const int best = minimax.Score(player);
      const Suggestion chosen = SuggestMove(position.TurnOf(player), kBest, round).value();
      ASSERT_EQ(minimax.ScoreOfMove({chosen.cell, player}), best) << round;
      ASSERT_EQ(chosen.outcome, OutcomeOfScore(best)) << round;
      choices_that_mattered[chosen.outcome] +=
          std::ranges::any_of(LegalCells(position, player), [&](Cell cell) {
            return minimax.ScoreOfMove({cell, player}) < best;
          });
    }
  }
  EXPECT_THAT(choices_that_mattered,
              ElementsAre(Pair(kWin, Gt(10)), Pair(kDraw, Gt(10)), Pair(kLoss, Gt(10))));
}

TEST(BestAtConnectFour, TakesAQuickWinEarlyInAGameAndBlocksEvenWhenLost) {
  for (uint64_t seed = 0; seed < 4; ++seed) {
    // Three in the bottom row, open at both ends.
    EXPECT_THAT(SuggestMove(TurnAfter("4455"), kBest, seed)->cell.col, testing::AnyOf(2, 5));
    const Suggestion lost = SuggestMove(TurnAfter("44553"), kBest, seed).value();
    EXPECT_THAT(lost.cell.col, testing::AnyOf(1, 5));
    EXPECT_EQ(lost.outcome, kLoss);
  }
}

TEST(BestAtConnectFour, ProvesNothingAndGivesNoMoveOnceItIsStopped) {
  std::stop_source stop;
  stop.request_stop();
  const Turn turn = TurnAfter("44");
  EXPECT_EQ(SearchConnectFour(turn, 0, stop.get_token()).outcome, kUnknown);
  EXPECT_TRUE(absl::IsCancelled(SuggestMove(turn, kBest, 0, stop.get_token()).status()));
}

TEST(BestAtConnectFour, OnAnotherBoardGivesAnOutcomeOnlyOnceItHasProvedOne) {
  const Rules rules = FourWithGravity(7, 8);
  const Suggestion early = SuggestMove(TurnAfter("45", rules), kBest, 7).value();
  EXPECT_EQ(early.outcome, kUnknown);
  EXPECT_EQ(SuggestMove(TurnAfter("4455", rules), kBest, 7)->outcome, kWin);
  // Nothing that those searches learnt may carry a later one further.
  EXPECT_EQ(SuggestMove(TurnAfter("45", rules), kBest, 7)->cell, early.cell);
}

TEST(SlowBestAtConnectFour, WinsEveryGameThatItOpensAndNotAlwaysTheSameWay) {
  for (const BotLevel opponent : {kRandom, kEasy, kMedium, kBest}) {
    std::set<std::vector<std::string>> boards;
    for (uint64_t seed = 0; seed < 5; ++seed) {
      Table table(FourWithGravity());
      EXPECT_EQ(table.PlayOut(kBest, opponent, seed), kOne) << seed;
      boards.insert(table.game().BoardRows());
    }
    EXPECT_EQ(boards.size(), 5U);
  }
}

TEST(SlowBestAtConnectFour, DrawsAgainstItselfFromADrawnOpening) {
  for (const int col : {2, 4}) {
    Table table(FourWithGravity());
    table.Play(Cell{5, col});
    EXPECT_EQ(table.PlayOut(kBest, kBest, col), kNobody);
    EXPECT_EQ(table.game().length(), 42);
  }
}

}  // namespace
}  // namespace tictactoe::service::connect_four
