// Whole games: what a review proves, what it calls a mistake, and the pool that runs it.

#include "service/bot/review.h"

#include <sys/resource.h>

#include <future>

#include "service/bot/bot_pool.h"
#include "tests/service/bot/positions.h"
#include "tests/service/bot/table.h"
#include "tests/support/seed.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::service {
namespace {

using enum Outcome;
using enum Player;
using test::IsRefused;

const Rules kGomokuRules{.rows = 15, .win_length = 5};

// Player 1 opens, unless the rules say otherwise.
Game GameOf(const Rules& rules, const std::vector<Cell>& cells = {}) {
  Game game(*Resolve(rules), Moment());
  for (const Cell cell : cells) game.Play({cell, game.TurnOf(kNobody)->player}).value();
  return game;
}

// Random moves, of which few win, so that the board fills up. Stops after `marks` at the latest.
Game LongRandomGame(const Rules& rules, int marks, std::mt19937& random) {
  Game game = GameOf(rules);
  while (!game.over() && game.position().mark_count() < marks) {
    Position position = game.position();
    const Player player = game.TurnOf(kNobody)->player;
    std::vector<Cell> cells = LegalCells(position, player);
    if (cells.empty()) break;
    std::shuffle(cells.begin(), cells.end(), random);
    std::stable_partition(cells.begin(), cells.end(), [&](Cell cell) {
      return !Wins(position, {cell, player});
    });
    game.Play({cells.front(), player}).value();
  }
  return game;
}

std::vector<ReviewedMove> Reviewed(const Game& game) {
  Review review = Review::Of(game).value();
  while (!review.done()) review.Step({});
  return review.Moves();
}

// For each move, the mover's outcome before it as W, D, L or a dot, and a ? after a mistake.
std::string Letters(const std::vector<ReviewedMove>& moves) {
  std::string letters;
  for (const ReviewedMove& move : moves) {
    letters += ".WDL"[static_cast<int>(move.before)];
    if (move.better) letters += '?';
  }
  return letters;
}

// Checks a review of a game with no opening or take-back, against minimax wherever up to `reach`
// cells are free. Returns how many of those moves had an outcome that was not known.
int CheckReview(const Game& game, int reach) {
  const auto rank = [](Outcome outcome) { return (outcome == kWin) - (outcome == kLoss); };
  const std::vector<ReviewedMove> moves = Reviewed(game);
  EXPECT_EQ(std::ssize(moves), game.position().mark_count());
  Position position(game.rules());
  int unknown = 0;
  for (size_t index = 0; index < moves.size(); position.Place(moves[index++].move)) {
    const ReviewedMove& move = moves[index];
    SCOPED_TRACE(Draw(position));
    EXPECT_EQ(move.move, game.moves()[index].move());
    EXPECT_TRUE(index == 0 || move.before == Reverse(moves[index - 1].after));
    EXPECT_EQ(move.better.has_value(), rank(move.after) < rank(move.before));
    const Move better{move.better.value_or(move.move.cell), move.move.player};
    EXPECT_TRUE(position.IsLegal(better));
    EXPECT_NE(move.better, move.move.cell);
    if (game.rules().area() - position.mark_count() > reach) continue;

    Minimax minimax(position);
    unknown += move.before == kUnknown || move.after == kUnknown;
    EXPECT_THAT(move.after, testing::AnyOf(kUnknown, minimax.OutcomeOfMove(move.move)));
    EXPECT_THAT(move.before, testing::AnyOf(kUnknown, minimax.OutcomeFor(move.move.player)));
    EXPECT_TRUE(!move.better || move.before == kUnknown ||
                minimax.OutcomeOfMove(better) == move.before);
  }
  return unknown;
}

TEST(Review, NamesEachMistakeAndAMoveThatKeepsTheOutcome) {
  const auto moves = Reviewed(GameOf({}, {{1, 1}, {0, 1}, {2, 1}, {0, 0}, {2, 2}, {0, 2}}));
  EXPECT_EQ(Letters(moves), "DD?W?DD?W");
  EXPECT_THAT(*moves[1].better, testing::AnyOf(Cell{0, 0}, Cell{0, 2}, Cell{2, 0}, Cell{2, 2}));
  EXPECT_EQ(moves[4].better, (Cell{0, 2}));
  EXPECT_EQ(moves[5].after, kWin);
}

TEST(SlowReview, KnowsEveryOutcomeOnSmallBoardsUnderAnyRules) {
  std::mt19937 random(kSeed);
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    Rules rules{.rows = 1 + static_cast<int>(random() % 4)};
    rules.cols = 1 + static_cast<int>(random() % (16 / rules.rows));
    rules.win_length =
        1 + static_cast<int>(random() % std::min(5, std::max(rules.rows, rules.cols)));
    rules.exact_length = random() % 3 == 0;
    rules.gravity = random() % 3 == 0;
    rules.turn_order = random() % 2 == 0 ? TurnOrder::kAlternate : TurnOrder::kPlayerTwoFirst;
    const Game game = LongRandomGame(rules, 1 + static_cast<int>(random() % 20), random);
    EXPECT_EQ(CheckReview(game, 10), 0);
    EXPECT_THAT(Letters(Reviewed(game)), testing::Not(testing::HasSubstr(".")));
  }
}

TEST(SlowReview, SolvesTheEndOfAnyGame) {
  std::mt19937 random(kSeed);
  const Rules kinds[] = {{.rows = 5, .win_length = 4},
                         {.rows = 6, .win_length = 5, .exact_length = true},
                         {.rows = 6, .cols = 7, .win_length = 4, .gravity = true},
                         {.rows = 5, .cols = 6, .win_length = 4, .gravity = true},
                         {.rows = 5, .cols = 7, .win_length = 5, .gravity = true},
                         {.rows = 6, .renju = true}};
  for (int round = 0; round < 24 && !HasFailure(); ++round) {
    const Rules rules = *Resolve(kinds[round % std::size(kinds)]);
    const int unknown = CheckReview(LongRandomGame(rules, rules.area() - round % 4, random), 10);
    EXPECT_TRUE(unknown == 0 || rules.renju) << round;
  }
}

TEST(Review, KnowsEveryOutcomeInConnectFour) {
  // Only the middle column wins, and the next two draw.
  const Rules rules{.rows = 6, .cols = 7, .win_length = 4, .gravity = true};
  const auto moves = Reviewed(GameOf(rules, {{5, 2}}));
  ASSERT_EQ(Letters(moves), "W?");
  EXPECT_EQ(moves[0].after, kDraw);
  EXPECT_EQ(moves[0].better, (Cell{5, 3}));
  EXPECT_EQ(Reviewed(GameOf(rules, {{5, 0}}))[0].after, kLoss);
}

TEST(Review, ProvesAWinByThreatsOnABoardOfAnySize) {
  // O ignores an open three.
  const std::vector<Cell> cells = {{7, 5},  {0, 0}, {7, 6}, {0, 14}, {7, 7},
                                   {14, 0}, {7, 8}, {7, 4}, {7, 9}};
  for (const int side : {15, 1000}) {
    const auto moves = Reviewed(GameOf({.rows = side, .win_length = 5}, cells));
    ASSERT_EQ(Letters(moves), "......?WLW") << side;
    EXPECT_THAT(*moves[5].better, testing::AnyOf(Cell{7, 4}, Cell{7, 8}));
  }
}

TEST(Review, CallsItAMistakeToPassUpAForcedWin) {
  const auto moves =
      Reviewed(GameOf(kGomokuRules, {{7, 5}, {0, 0}, {7, 6}, {0, 14}, {7, 7}, {14, 0}, {14, 14}}));
  ASSERT_EQ(Letters(moves), "......?W?");
  EXPECT_THAT(*moves[6].better, testing::AnyOf(Cell{7, 4}, Cell{7, 8}));
}

TEST(Review, JudgesAGameThatEndedEarlyByItsBoard) {
  Game game = GameOf({}, {{1, 1}, {0, 1}});
  game.End({EndReason::kResignation, kOne}).value();
  EXPECT_EQ(Letters(Reviewed(game)), "DD?");
  EXPECT_EQ(Letters(Reviewed(GameOf({}))), "");
}

TEST(Review, LeavesOutTheOpeningAndWhatWasTakenBack) {
  Game game = GameOf({.opening = {{1, 1}}}, {{0, 1}, {2, 2}});
  game.TakeBack(2).value();
  game.Play({{0, 0}, kTwo}).value();
  game.Play({{2, 2}, kOne}).value();
  const auto moves = Reviewed(game);
  ASSERT_EQ(Letters(moves), "DD");
  EXPECT_EQ(moves[0].number, 6);
  EXPECT_EQ(moves[0].move, (Move{{0, 0}, kTwo}));
  EXPECT_EQ(moves[1].number, 7);
}

TEST(Review, RefusesFreeTurnsAndTooManyMarks) {
  EXPECT_THAT(Review::Of(GameOf({.turn_order = TurnOrder::kFree})), IsRefused("INVALID_REQUEST"));
  std::vector<Cell> cells;
  for (int index = 0; index <= Review::kMaxMarks; ++index)
    cells.push_back({index / 40, index % 40});
  Game game = GameOf({.rows = 40}, cells);
  EXPECT_THAT(Review::Of(game), IsRefused("INVALID_REQUEST"));
  game.TakeBack(1).value();
  EXPECT_EQ(std::ssize(Reviewed(game)), Review::kMaxMarks);
}

// The pool has one thread for reviews.
class ReviewPool : public testing::Test {
 protected:
  using Result = absl::StatusOr<std::vector<ReviewedMove>>;

  // Many slices long: a game of gomoku between equals.
  static const Game& LongGame() {
    static const Game game = [] {
      Game played = GameOf(kGomokuRules);
      while (!played.over() && played.length() < 60) {
        const Turn turn = played.TurnOf(kNobody).value();
        played.Play({ChooseMove(turn, BotLevel::kBest, kSeed).value(), turn.player}).value();
      }
      return played;
    }();
    return game;
  }

  std::future<Result> Start(const Game& game, CallPriority priority = CallPriority::kNormal) {
    std::promise<Result> promise;
    std::future<Result> future = promise.get_future();
    pool_.RunReview(Review::Of(game).value(), priority, caller_gone_.get_token(),
                    [promise = std::move(promise)](Result result) mutable {
                      promise.set_value(std::move(result));
                    });
    return future;
  }

  std::stop_source caller_gone_;
  BotPool pool_{1};
};

using SlowReviewPool = ReviewPool;

TEST_F(SlowReviewPool, SlicesLetAShortReviewOvertakeALongOneAndChangeNoResult) {
  std::future<Result> long_one = Start(LongGame());
  EXPECT_EQ(Letters(Start(GameOf({}, {{1, 1}})).get().value()), "D");
  EXPECT_EQ(long_one.wait_for(std::chrono::seconds(0)), std::future_status::timeout);
  EXPECT_EQ(Letters(long_one.get().value()), Letters(Reviewed(LongGame())));
}

TEST_F(SlowReviewPool, LowPriorityGetsHalfOfThePlacesAndAllStopWhenTheirCallersGo) {
  std::vector<std::future<Result>> reviews;
  for (const CallPriority priority : {CallPriority::kLow, CallPriority::kNormal}) {
    for (int i = 0; i < 32; ++i) reviews.push_back(Start(LongGame(), priority));
    EXPECT_THAT(Start(LongGame(), priority).get(), IsRefused("OVERLOADED"));
  }
  caller_gone_.request_stop();
  for (std::future<Result>& review : reviews) EXPECT_TRUE(absl::IsCancelled(review.get().status()));
}

TEST_F(ReviewPool, OnceClosedItAnswersShuttingDownThoughItsThreadIsBusy) {
  const Game game = GameOf({}, {{1, 1}});
  std::promise<void> holds_thread, release;
  pool_.RunReview(Review::Of(game).value(), CallPriority::kNormal, {},
                  [&holds_thread, released = release.get_future()](const Result&) {
                    holds_thread.set_value();
                    released.wait();
                  });
  holds_thread.get_future().wait();
  std::vector<std::future<Result>> reviews;
  reviews.push_back(Start(game));
  const int niceness = getpriority(PRIO_PROCESS, 0);
  pool_.Close();
  EXPECT_EQ(reviews.back().wait_for(std::chrono::seconds(0)), std::future_status::ready);
  reviews.push_back(Start(game));
  EXPECT_EQ(reviews.back().wait_for(std::chrono::seconds(0)), std::future_status::ready);
  EXPECT_EQ(getpriority(PRIO_PROCESS, 0), niceness);
  release.set_value();
  for (std::future<Result>& review : reviews) EXPECT_THAT(review.get(), IsRefused("SHUTTING_DOWN"));
}

}  // namespace
}  // namespace tictactoe::service
