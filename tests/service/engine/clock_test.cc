#include "service/engine/game.h"
#include "tests/service/engine/marks.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""s;
using std::chrono_literals::operator""us;
using test::IsRefused;
using testing::ElementsAre;
constexpr Time kStart{1000s};

Game TimedGame(const Clock& clock, TurnOrder turn_order = TurnOrder::kUnspecified) {
  return {Resolve({.turn_order = turn_order, .clock = clock}).value(), kStart};
}

TEST(Clock, RulesThatCannotWorkAreRefused) {
  const auto resolve = [](Clock clock, TurnOrder turn_order = TurnOrder::kUnspecified) {
    return Resolve({.turn_order = turn_order, .clock = clock});
  };
  EXPECT_EQ(resolve({.per_move = std::chrono::days(365)})->turn_order, TurnOrder::kPlayerOneFirst);
  EXPECT_THAT(resolve({.total = std::chrono::days(365) + 1us}), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({.per_move = -1s}), IsRefused("INVALID_RULES: clock.per_move"));
  EXPECT_THAT(resolve({.per_move = 1s, .increment = 1s}), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({.start_delay = 1s}), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({.outage_grace = 1s}), IsRefused("INVALID_RULES: clock.outage_grace needs"));
  EXPECT_THAT(resolve({.per_move = 1s}, TurnOrder::kAlternate), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({.per_move = 1s}, TurnOrder::kFree), IsRefused("INVALID_RULES"));
}

TEST(Clock, ChargesTheMoverThenAddsTheIncrement) {
  Game game = TimedGame({.total = 60s, .increment = 2s}, TurnOrder::kPlayerTwoFirst);
  EXPECT_EQ(game.status().turn_deadline, kStart + 60s);
  const GameStatus first = *game.Play({{0, 0}, O}, 1, kStart + 10s);
  EXPECT_THAT(*first.time_left, ElementsAre(60s, 52s));
  EXPECT_EQ(first.turn_deadline, kStart + 70s);
  const GameStatus second = *game.Play({{0, 1}, X}, 2, kStart + 15s);
  EXPECT_THAT(*second.time_left, ElementsAre(57s, 52s));
  EXPECT_EQ(second.turn_deadline, kStart + 67s);
  EXPECT_EQ(*game.Play({{0, 0}, O}, 1, kStart + 20s), first);
}

TEST(Clock, NobodysTimeRunsDuringTheStartDelay) {
  Game game = TimedGame({.total = 10s, .start_delay = 30s});
  EXPECT_EQ(game.Play({{0, 0}, X}, 1, kStart + 5s)->turn_deadline, kStart + 40s);
  EXPECT_THAT(*game.Play({{0, 1}, O}, 2, kStart + 33s)->time_left, ElementsAre(10s, 7s));
}

TEST(Clock, WhoeverPassesTheEarlierLimitLoses) {
  Game game = TimedGame({.per_move = 5s, .total = 8s});
  ASSERT_EQ(game.Play({{0, 0}, X}, 1, kStart + 4s)->turn_deadline, kStart + 9s);
  ASSERT_EQ(game.Play({{0, 1}, O}, 2, kStart + 5s)->turn_deadline, kStart + 9s);
  game.EnforceDeadline(kStart + 9s);
  EXPECT_FALSE(game.status().over());
  game.EnforceDeadline(kStart + 9s + 1us);
  EXPECT_EQ(game.status(), (GameStatus{.winner = O,
                                       .end_reason = EndReason::kTimeout,
                                       .move_count = 2,
                                       .time_left = {{0s, 7s}},
                                       .end_time = kStart + 9s + 1us}));
}

TEST(Clock, ATimeoutFoundLateChargesOnlyTheTurn) {
  Game game = TimedGame({.per_move = 5s, .total = 60s});
  game.EnforceDeadline(kStart + 3600s);
  EXPECT_THAT(*game.status().time_left, ElementsAre(55s, 60s));
}

TEST(Clock, ResigningOutOfTurnChargesThePlayerOnTurn) {
  Game game = TimedGame({.total = 60s, .increment = 2s});
  EXPECT_THAT(*game.End({EndReason::kResignation, O}, kStart + 10s)->time_left,
              ElementsAre(50s, 60s));
}

TEST(Clock, TimeInTheLogNeverRunsBackwards) {
  Game game = TimedGame({.total = 60s});
  ASSERT_TRUE(game.Play({{0, 0}, X}, 1, kStart + 10s).ok());
  EXPECT_THAT(*game.Play({{0, 1}, O}, 2, kStart + 3s)->time_left, ElementsAre(50s, 60s));
  EXPECT_EQ(game.moves().back().time, kStart + 10s);
}

TEST(Clock, ForgettingAMoveRefundsItsTime) {
  Game game = TimedGame({.total = 60s});
  ASSERT_TRUE(game.Play({{0, 0}, X}, 1, kStart + 10s).ok());
  game.Truncate(0);
  EXPECT_THAT(*game.Play({{0, 0}, X}, 1, kStart + 1s)->time_left, ElementsAre(59s, 60s));
}

TEST(Clock, AnOpeningCostsNoTimeAndEarnsNone) {
  const Rules rules{.rows = 9,
                    .clock = {.total = 10s, .increment = 5s},
                    .opening = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}}};
  const GameStatus status = Game(*Resolve(rules), kStart).status();
  EXPECT_THAT(*status.time_left, ElementsAre(10s, 10s));
  EXPECT_EQ(status.next_player, O);
  EXPECT_EQ(status.turn_deadline, kStart + 10s);
}

TEST(Clock, ATakeBackChargesThePlayerOnTurnAndRewindsNothing) {
  Game game = TimedGame({.total = 60s, .increment = 2s});
  ASSERT_TRUE(game.Play({{0, 0}, X}, 1, kStart + 10s).ok());
  const GameStatus status = *game.TakeBack(1, 2, kStart + 15s);
  EXPECT_THAT(*status.time_left, ElementsAre(52s, 55s));
  EXPECT_EQ(status.turn_deadline, kStart + 67s);
}

TEST(Clock, TheOutageGraceCoversOnlyATurnThatBeganBeforeTheOutageEnded) {
  Game game = TimedGame({.total = 10s, .outage_grace = 5s});
  const Time back_up = kStart + 100s;
  EXPECT_EQ(game.TimeoutTime(kStart), kStart + 10s);
  EXPECT_EQ(game.TimeoutTime(kStart + 1s), kStart + 10s);
  EXPECT_EQ(game.TimeoutTime(back_up), back_up + 5s);
  game.EnforceDeadline(back_up + 5s, back_up);
  EXPECT_EQ(game.status().turn_deadline, kStart + 10s);
  EXPECT_THAT(*game.Play({{0, 0}, X}, 1, back_up + 5s)->time_left, ElementsAre(10s, 10s));
  EXPECT_EQ(game.TimeoutTime(back_up), back_up + 15s);
  EXPECT_EQ(TimedGame({.total = 10s}).TimeoutTime(back_up), kStart + 10s);
}

}  // namespace
}  // namespace tictactoe::service
