// Timeouts and expiry on every store, with a clock that only the test moves.

#include "service/store/open_store.h"
#include "tests/service/sessions/test_referee.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""s;
using test::Eventually;
using test::IsRefused;
using test::Succeeds;
using testing::ElementsAre;

const Rules kTenSecondsAMove{.clock = {.per_move = 10s}};

class Housekeeping : public testing::TestWithParam<std::string> {
 protected:
  void Advance(Duration time) { now_ = now_.load() + time; }

  TestReferee NewReferee(std::optional<Duration> expire_after = std::nullopt) {
    return TestReferee(store_, store_->shared(),
                       {.now = [this] { return now_.load() + jump_.load(); }},
                       {expire_after, [this] { return Uptime(); }});
  }

  // Each sweep for idle games begins by asking this.
  Duration Uptime() {
    ++expiry_sweeps_;
    return now_.load() - Time();
  }

  // Straight from the store, so that asking sets nothing off.
  std::vector<std::string> Stored(std::optional<GameState> state = std::nullopt) {
    std::vector<std::string> ids;
    const auto listing =
        Await<Listing>(*store_, &Store::List, ListQuery{state, {}, INT64_MAX, 999});
    const auto games =
        Await<Rows<StoredGame>>(*store_, &Store::ReadGames, listing.value().keys, Priority::kCold);
    for (const StoredGame& game : games.value().intact) ids.push_back(game.record->id);
    return ids;
  }

  std::atomic<Time> now_ = Time(1000s);
  std::atomic<Duration> jump_ = Duration();  // Of the wall clock alone.
  std::atomic<int> expiry_sweeps_ = 0;
  test::TestDatabase database_{GetParam()};
  std::shared_ptr<Store> store_ = OpenStore(database_.location(), {.max_wait = 3600s}).value();
};

INSTANTIATE_TEST_SUITE_P(, Housekeeping, testing::ValuesIn(test::kAllStores),
                         test::kNamedByParameter);

TEST_P(Housekeeping, ATimeoutReachesAWatcherWithNoCallAndNoSweep) {
  TestReferee referee = NewReferee();
  referee.store().HideDueGames();
  ASSERT_THAT(referee.Create("g", kTenSecondsAMove), Succeeds());
  const std::unique_ptr<Watch> watch = *referee.StartWatch("g");
  ASSERT_TRUE(watch->Next()->has_value());
  ASSERT_FALSE(watch->Next()->has_value());
  Advance(11s);
  ASSERT_TRUE(Eventually([&] { return referee.wakes() == 1; }));
  const GameStatus status = watch->Next()->value().status;
  EXPECT_EQ(status.end_reason, EndReason::kTimeout);
  EXPECT_EQ(status.winner, O);
}

TEST_P(Housekeeping, TimeoutsAreRecordedForGamesThatNobodyHasLoaded) {
  {
    TestReferee before_restart = NewReferee();
    for (int i = 0; i < 300; ++i) {
      ASSERT_THAT(before_restart.Create(std::to_string(i), kTenSecondsAMove), Succeeds());
    }
    ASSERT_THAT(before_restart.Create("moved", kTenSecondsAMove), Succeeds());
    Advance(9s);
    ASSERT_THAT(before_restart.Play("moved", {{0, 0}, X}), Succeeds());
  }
  Advance(2s);
  TestReferee referee = NewReferee();
  ASSERT_TRUE(Eventually([&] { return Stored(GameState::kWon).size() == 300; }));
  EXPECT_THAT(Stored(GameState::kInProgress), ElementsAre("moved"));
  Advance(9s);
  ASSERT_TRUE(Eventually([&] { return Stored(GameState::kInProgress).empty(); }));
  EXPECT_EQ(referee.View("moved")->summary.status.winner, X);
}

TEST_P(Housekeeping, ATimeoutThatTheStoreFailedToCommitIsNotPassedOver) {
  TestReferee referee = NewReferee();
  ASSERT_THAT(referee.Create("g", kTenSecondsAMove), Succeeds());
  referee.store().HoldCommits();
  Advance(11s);
  ASSERT_TRUE(Eventually([&] { return referee.store().held() == 1; }));
  referee.store().HoldCommits(false);
  const int finds = referee.store().finds_of_due_games();
  referee.store().Release(FaultyStore::Fate::kFails);
  // The next sweep has ended once the one after it has begun.
  ASSERT_TRUE(Eventually([&] { return referee.store().finds_of_due_games() >= finds + 2; }));
  EXPECT_THAT(Stored(GameState::kWon), ElementsAre("g"));
}

TEST_P(Housekeeping, AMoveThatBringsTheDeadlineForwardTellsTheSweep) {
  const auto nothing_is_due = [&] {
    return Await<std::vector<DueGame>>(*store_, &Store::FindDue, DueQuery{.before = now_})->empty();
  };
  TestReferee referee = NewReferee();
  ASSERT_THAT(referee.Create("g", {.clock = {.total = 10s}}), Succeeds());
  Advance(9s);
  ASSERT_THAT(referee.Play("g", {{0, 0}, X}), Succeeds());
  Advance(2s);
  ASSERT_TRUE(Eventually(nothing_is_due));  // A sweep has saved O's deadline, 8 s from now.
  ASSERT_THAT(referee.Play("g", {{1, 1}, O}), Succeeds());
  Advance(2s);
  EXPECT_TRUE(Eventually([&] { return Stored(GameState::kWon).size() == 1; }));
}

TEST_P(Housekeeping, GamesInTheirOutageGraceHoldUpNoOtherTimeoutAndEndAfterIt) {
  {
    TestReferee before_restart = NewReferee();
    for (int i = 0; i < 300; ++i) {
      ASSERT_THAT(before_restart.Create(std::to_string(i),
                                        {.clock = {.per_move = 5s, .outage_grace = 60s}}),
                  Succeeds());
    }
    ASSERT_THAT(before_restart.Create("graceless", kTenSecondsAMove), Succeeds());
  }
  Advance(100s);
  TestReferee referee = NewReferee();
  ASSERT_TRUE(Eventually([&] { return !Stored(GameState::kWon).empty(); }));
  Advance(60s);
  EXPECT_THAT(referee.Play("0", {{0, 0}, X}), Succeeds());
  EXPECT_THAT(Stored(GameState::kWon), ElementsAre("graceless"));
  Advance(1s);
  ASSERT_TRUE(Eventually([&] { return Stored(GameState::kWon).size() == 300; }));
  Advance(5s);
  EXPECT_TRUE(Eventually([&] { return Stored(GameState::kInProgress).empty(); }));
}

TEST_P(Housekeeping, ACallThatFindsTheDeadlinePassedCommitsTheTimeoutFirst) {
  TestReferee referee = NewReferee();
  referee.store().HideDueGames();
  ASSERT_THAT(referee.Create("moved", kTenSecondsAMove), Succeeds());
  ASSERT_THAT(referee.Create("listed", kTenSecondsAMove), Succeeds());
  Advance(11s);
  EXPECT_THAT(referee.Play("moved", {{0, 0}, X}), IsRefused("GAME_OVER: player 2 has won on time"));
  EXPECT_TRUE(referee.List({GameState::kInProgress})->games.empty());
  EXPECT_THAT(Stored(GameState::kWon), ElementsAre("listed", "moved"));
}

TEST_P(Housekeeping, AMoveThatRacesItsDeadlineHasOneOutcome) {
  TestReferee mover = NewReferee();
  // Its clock is past the deadline, so its read tries to record the timeout.
  TestReferee late(store_, /*shared=*/true, {.now = [this] { return now_.load() + 11s; }});
  late.store().HideDueGames();
  for (const bool move_is_first : {true, false}) {
    const std::string id = move_is_first ? "moved" : "timed-out";
    ASSERT_THAT(mover.Create(id, {.rows = 1, .clock = kTenSecondsAMove.clock}), Succeeds());
    for (TestReferee* referee : {&mover, &late}) referee->store().HoldCommits();
    Pending<GameStatus> move = mover.StartMove(id, {{0, 0}, X});
    Pending<GameView> view;
    late->View({id}, view.callback());
    ASSERT_TRUE(Eventually([&] { return mover.store().held() + late.store().held() == 2; }));

    (move_is_first ? mover : late).store().Release(FaultyStore::Fate::kCommits);
    ASSERT_TRUE(Eventually([&] { return move_is_first ? move.ready() : view.ready(); }));
    (move_is_first ? late : mover).store().Release(FaultyStore::Fate::kCommits);

    const GameStatus end = view.Wait()->summary.status;
    EXPECT_EQ(end.end_reason, move_is_first ? EndReason::kLine : EndReason::kTimeout);
    EXPECT_EQ(end.move_count, move_is_first ? 1 : 0);
    if (move_is_first) {
      EXPECT_EQ(move.Wait().value(), end);
    } else {
      EXPECT_THAT(move.Wait(), IsRefused("GAME_OVER: player 2 has won on time"));
    }
  }
}

TEST_P(Housekeeping, IdleGamesExpireUnlessAClockIsRunning) {
  TestReferee referee = NewReferee(60s);
  ASSERT_THAT(referee.Create("idle"), Succeeds());
  ASSERT_THAT(referee.Create("active"), Succeeds());
  ASSERT_THAT(referee.Create("timed", {.clock = {.per_move = 1000s}}), Succeeds());
  const std::unique_ptr<Watch> watch = *referee.StartWatch("idle");
  Advance(50s);
  ASSERT_THAT(referee.Play("active", {{0, 0}, X}), Succeeds());
  Advance(11s);
  ASSERT_TRUE(Eventually([&] { return !watch->Next().ok(); }));
  EXPECT_THAT(watch->Next(), IsRefused("GAME_NOT_FOUND"));
  EXPECT_THAT(referee.View("active"), Succeeds());
  Advance(50s);
  ASSERT_TRUE(Eventually([&] { return Stored().size() == 1; }));
  EXPECT_THAT(Stored(), ElementsAre("timed"));

  ASSERT_THAT(referee.End("timed", {.reason = EndReason::kAborted}), Succeeds());
  Advance(61s);
  EXPECT_TRUE(Eventually([&] { return Stored().empty(); }));
}

TEST_P(Housekeeping, AWallClockThatJumpsForwardExpiresNothing) {
  TestReferee referee = NewReferee(60s);
  ASSERT_THAT(referee.Create("live"), Succeeds());
  jump_ = std::chrono::days(365);
  ASSERT_THAT(referee.Create("later"), Succeeds());
  Advance(22s);
  // Once two more sweeps have begun, a whole one has run under the new time.
  const int begun = expiry_sweeps_;
  ASSERT_TRUE(Eventually([&] { return expiry_sweeps_ >= begun + 2; }));
  EXPECT_THAT(Stored(), ElementsAre("later", "live"));

  // Once the new time has lasted, it is believed, and games made under it expire too.
  Advance(61s);
  EXPECT_TRUE(Eventually([&] { return Stored().empty(); }));
}

}  // namespace
}  // namespace tictactoe::service
