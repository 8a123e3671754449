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

Moment At(Duration since_start, int outages_before = 0) {
  return {outages_before, kStart + since_start};
}

std::shared_ptr<const Outages> OutagesAt(const std::vector<std::pair<Duration, Duration>>& spans) {
  const auto outages = std::make_shared<Outages>();
  for (const auto& [start, end] : spans)
    outages->Add({outages->latest() + 1, kStart + start, kStart + end});
  return outages;
}

Game TimedGame(const Clock& clock, TurnOrder turn_order = TurnOrder::kUnspecified) {
  return {Resolve({.turn_order = turn_order, .clock = clock}).value(), At(0s)};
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
  EXPECT_THAT(resolve({.untimed_first_move = true}),
              IsRefused("INVALID_RULES: clock.untimed_first_move needs"));
  EXPECT_THAT(resolve({.per_move = 1s}, TurnOrder::kAlternate), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({.per_move = 1s}, TurnOrder::kFree), IsRefused("INVALID_RULES"));
}

TEST(Clock, ChargesTheMoverThenAddsTheIncrement) {
  Game game = TimedGame({.total = 60s, .increment = 2s}, TurnOrder::kPlayerTwoFirst);
  EXPECT_EQ(game.status().turn_deadline, kStart + 60s);
  const GameStatus first = *game.Play({{0, 0}, O}, 1, At(10s));
  EXPECT_THAT(*first.time_left, ElementsAre(60s, 52s));
  EXPECT_EQ(first.turn_deadline, kStart + 70s);
  const GameStatus second = *game.Play({{0, 1}, X}, 2, At(15s));
  EXPECT_THAT(*second.time_left, ElementsAre(57s, 52s));
  EXPECT_EQ(second.turn_deadline, kStart + 67s);
  EXPECT_EQ(*game.Play({{0, 0}, O}, 1, At(20s)), first);
}

TEST(Clock, NobodysTimeRunsDuringTheStartDelay) {
  Game game = TimedGame({.total = 10s, .start_delay = 30s});
  EXPECT_EQ(game.Play({{0, 0}, X}, 1, At(5s))->turn_deadline, kStart + 40s);
  EXPECT_THAT(*game.Play({{0, 1}, O}, 2, At(33s))->time_left, ElementsAre(10s, 7s));
}

TEST(Clock, WhoeverPassesTheEarlierLimitLoses) {
  Game game = TimedGame({.per_move = 5s, .total = 8s});
  ASSERT_EQ(game.Play({{0, 0}, X}, 1, At(4s))->turn_deadline, kStart + 9s);
  ASSERT_EQ(game.Play({{0, 1}, O}, 2, At(5s))->turn_deadline, kStart + 9s);
  game.EnforceDeadline(At(9s));
  EXPECT_FALSE(game.status().over());
  game.EnforceDeadline(At(9s + 1us));
  EXPECT_EQ(game.status(), (GameStatus{.winner = O,
                                       .end_reason = EndReason::kTimeout,
                                       .move_count = 2,
                                       .time_left = {{0s, 7s}},
                                       .end_time = kStart + 9s + 1us}));
}

TEST(Clock, ATimeoutFoundLateChargesOnlyTheTurn) {
  Game game = TimedGame({.per_move = 5s, .total = 60s});
  game.EnforceDeadline(At(3600s));
  EXPECT_THAT(*game.status().time_left, ElementsAre(55s, 60s));
}

TEST(Clock, ResigningOutOfTurnChargesThePlayerOnTurn) {
  Game game = TimedGame({.total = 60s, .increment = 2s});
  EXPECT_THAT(*game.End({EndReason::kResignation, O}, At(10s))->time_left, ElementsAre(50s, 60s));
}

TEST(Clock, TimeInTheLogNeverRunsBackwards) {
  Game game = TimedGame({.total = 60s});
  ASSERT_TRUE(game.Play({{0, 0}, X}, 1, At(10s)).ok());
  EXPECT_THAT(*game.Play({{0, 1}, O}, 2, At(3s))->time_left, ElementsAre(50s, 60s));
  EXPECT_EQ(game.moves().back().time, kStart + 10s);
}

TEST(Clock, ForgettingAMoveRefundsItsTime) {
  Game game = TimedGame({.total = 60s});
  ASSERT_TRUE(game.Play({{0, 0}, X}, 1, At(10s)).ok());
  game.Truncate(0);
  EXPECT_THAT(*game.Play({{0, 0}, X}, 1, At(1s))->time_left, ElementsAre(59s, 60s));
}

TEST(Clock, AnOpeningCostsNoTimeAndEarnsNone) {
  const Rules rules{.rows = 9,
                    .clock = {.total = 10s, .increment = 5s},
                    .opening = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}}};
  const GameStatus status = Game(*Resolve(rules), At(0s)).status();
  EXPECT_THAT(*status.time_left, ElementsAre(10s, 10s));
  EXPECT_EQ(status.next_player, O);
  EXPECT_EQ(status.turn_deadline, kStart + 10s);
}

TEST(Clock, ATakeBackChargesThePlayerOnTurnAndRewindsNothing) {
  Game game = TimedGame({.total = 60s, .increment = 2s});
  ASSERT_TRUE(game.Play({{0, 0}, X}, 1, At(10s)).ok());
  const GameStatus status = *game.TakeBack(1, 2, At(15s));
  EXPECT_THAT(*status.time_left, ElementsAre(52s, 55s));
  EXPECT_EQ(status.turn_deadline, kStart + 67s);
}

TEST(Clock, OutagesStopTheClockOnceEvenWhereTheirGracesOverlap) {
  Game game = TimedGame({.total = 10s, .outage_grace = 5s});
  game.SetOutages(OutagesAt({{2s, 100s}, {103s, 200s}, {208s, 300s}}));
  EXPECT_EQ(game.status().turn_deadline, kStart + 310s);
  EXPECT_EQ(game.StatusAfter(0).turn_deadline, kStart + 10s);
  const GameStatus status = *game.Play({{0, 0}, X}, 1, At(306s, /*outages_before=*/3));
  EXPECT_THAT(*status.time_left, ElementsAre(4s, 10s));
  EXPECT_EQ(game.status().turn_deadline, kStart + 316s);
}

TEST(Clock, AnOutageSavesNobodyWhoseTimeHadRunOutBeforeIt) {
  for (const Duration end : {100s, -3600s}) {
    Game game = TimedGame({.per_move = 10s});
    game.SetOutages(OutagesAt({{11s, end}}));
    game.EnforceDeadline(At(end, /*outages_before=*/1));
    EXPECT_EQ(game.status().end_reason, EndReason::kTimeout);
  }
}

TEST(Clock, AnOutageUsesUpNoneOfTheStartDelay) {
  Game game = TimedGame({.per_move = 10s, .start_delay = 600s});
  game.SetOutages(OutagesAt({{100s, 7300s}}));
  EXPECT_EQ(game.status().turn_deadline, kStart + 7810s);
  EXPECT_EQ(game.Play({{0, 0}, X}, 1, At(7400s, /*outages_before=*/1))->turn_deadline,
            kStart + 7810s);
}

TEST(Clock, AnUntimedFirstMoveFollowsTheOpeningAndComesOnlyOnce) {
  const Rules rules{.clock = {.total = 10s, .increment = 2s, .untimed_first_move = true},
                    .opening = {{0, 0}}};
  Game game(*Resolve(rules), At(0s));
  game.EnforceDeadline(At(500s));
  EXPECT_EQ(game.Play({{1, 1}, O}, 2, At(500s))->turn_deadline, std::nullopt);
  EXPECT_EQ(game.TakeBack(1, 3, At(600s))->turn_deadline, kStart + 610s);
  EXPECT_EQ(game.Play({{1, 1}, O}, 4, At(601s))->turn_deadline, std::nullopt);
  EXPECT_THAT(*game.Play({{2, 2}, X}, 5, At(900s))->time_left, ElementsAre(10s, 11s));
  game.Truncate(1);
  EXPECT_EQ(game.status().turn_deadline, std::nullopt);
}

}  // namespace
}  // namespace tictactoe::service
