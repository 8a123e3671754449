// Timeouts and expiry on every store, with a clock that only the test moves.

#include "service/store/open_store.h"
#include "tests/service/sessions/fake_time.h"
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
  TestReferee NewReferee(std::optional<Duration> expire_after = std::nullopt) {
    return TestReferee(store_, store_->shared(), time_.ForServer(), expire_after);
  }

  // Returns once a whole sweep of each index has run since the call.
  void AwaitSweeps(TestReferee& referee) {
    for (const auto index : {DueQuery::Index::kDeadline, DueQuery::Index::kActivity}) {
      // A sweep that was under way may have yet to search, and one has ended once the next
      // searches.
      const int finds = referee.store().finds_of_due_games(index);
      ASSERT_TRUE(
          Eventually([&] { return referee.store().finds_of_due_games(index) >= finds + 3; }));
    }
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

  FakeTime time_;
  test::TestDatabase database_{GetParam()};
  std::shared_ptr<Store> store_ = OpenStore(database_.location(), time_.ForStore()).value();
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
  time_.Serve(11s, referee);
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
    time_.Serve(9s, before_restart);
    ASSERT_THAT(before_restart.Play("moved", {{0, 0}, X}), Succeeds());
  }
  TestReferee referee = NewReferee();
  time_.Serve(2s, referee);
  ASSERT_TRUE(Eventually([&] { return Stored(GameState::kWon).size() == 300; }));
  EXPECT_THAT(Stored(GameState::kInProgress), ElementsAre("moved"));
  time_.Serve(9s, referee);
  ASSERT_TRUE(Eventually([&] { return Stored(GameState::kInProgress).empty(); }));
  EXPECT_EQ(referee.View("moved")->summary.status.winner, X);
}

TEST_P(Housekeeping, ATimeoutThatTheStoreFailedToCommitIsNotPassedOver) {
  TestReferee referee = NewReferee();
  ASSERT_THAT(referee.Create("g", kTenSecondsAMove), Succeeds());
  referee.store().HoldCommits();
  time_.Serve(11s, referee);
  ASSERT_TRUE(Eventually([&] { return referee.store().held() == 1; }));
  referee.store().HoldCommits(false);
  const auto finds = [&] { return referee.store().finds_of_due_games(DueQuery::Index::kDeadline); };
  const int before = finds();
  referee.store().Release(FaultyStore::Fate::kFails);
  // The next sweep has ended once the one after it has begun.
  ASSERT_TRUE(Eventually([&] { return finds() >= before + 2; }));
  EXPECT_THAT(Stored(GameState::kWon), ElementsAre("g"));
}

TEST_P(Housekeeping, AMoveThatBringsTheDeadlineForwardTellsTheSweep) {
  const auto nothing_is_due = [&] {
    return Await<std::vector<DueGame>>(*store_, &Store::FindDue, DueQuery{.before = time_.now()})
        ->empty();
  };
  TestReferee referee = NewReferee();
  ASSERT_THAT(referee.Create("g", {.clock = {.total = 10s}}), Succeeds());
  time_.Serve(9s, referee);
  ASSERT_THAT(referee.Play("g", {{0, 0}, X}), Succeeds());
  time_.Serve(2s, referee);
  ASSERT_TRUE(Eventually(nothing_is_due));  // A sweep has saved O's deadline, 8 s from now.
  ASSERT_THAT(referee.Play("g", {{1, 1}, O}), Succeeds());
  time_.Serve(2s, referee);
  EXPECT_TRUE(Eventually([&] { return Stored(GameState::kWon).size() == 1; }));
}

TEST_P(Housekeeping, GamesInTheirOutageGraceHoldUpNoOtherTimeoutAndEndAfterIt) {
  {
    TestReferee before_restart = NewReferee();
    for (int i = 0; i < 300; ++i) {
      ASSERT_THAT(before_restart.Create(std::to_string(i), {.clock = {.per_move = 5s}}),
                  Succeeds());
    }
    ASSERT_THAT(before_restart.Create("hasty", {.clock = {.per_move = 9s, .outage_grace = 1s}}),
                Succeeds());
  }
  time_.Skip(100s);
  TestReferee referee = NewReferee();
  time_.Serve(11s, referee);
  ASSERT_TRUE(Eventually([&] { return !Stored(GameState::kWon).empty(); }));
  time_.Serve(24s, referee);
  EXPECT_THAT(referee.Play("0", {{0, 0}, X}), Succeeds());
  EXPECT_THAT(Stored(GameState::kWon), ElementsAre("hasty"));
  time_.Serve(1s, referee);
  ASSERT_TRUE(Eventually([&] { return Stored(GameState::kWon).size() == 300; }));
  time_.Serve(5s, referee);
  EXPECT_TRUE(Eventually([&] { return Stored(GameState::kInProgress).empty(); }));
}

TEST_P(Housekeeping, ACallThatFindsTheDeadlinePassedCommitsTheTimeoutFirst) {
  TestReferee referee = NewReferee();
  referee.store().HideDueGames();
  ASSERT_THAT(referee.Create("moved", kTenSecondsAMove), Succeeds());
  ASSERT_THAT(referee.Create("listed", kTenSecondsAMove), Succeeds());
  time_.Serve(11s, referee);
  EXPECT_THAT(referee.Play("moved", {{0, 0}, X}), IsRefused("GAME_OVER: player 2 has won on time"));
  EXPECT_TRUE(referee.List({GameState::kInProgress})->games.empty());
  EXPECT_THAT(Stored(GameState::kWon), ElementsAre("listed", "moved"));
}

TEST_P(Housekeeping, AMoveThatRacesItsDeadlineHasOneOutcome) {
  TestReferee mover = NewReferee();
  TestReferee late(store_, /*shared=*/true, time_.ForServer());
  for (TestReferee* referee : {&mover, &late}) referee->store().HideDueGames();
  for (const bool move_is_first : {true, false}) {
    const std::string id = move_is_first ? "moved" : "timed-out";
    ASSERT_THAT(mover.Create(id, {.rows = 1, .clock = kTenSecondsAMove.clock}), Succeeds());
    for (TestReferee* referee : {&mover, &late}) referee->store().HoldCommits();
    Pending<GameStatus> move = mover.StartMove(id, {{0, 0}, X});
    // The deadline passes before the move commits, so a read tries to record the timeout.
    time_.Serve(11s, late);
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
  time_.Serve(50s, referee);
  ASSERT_THAT(referee.Play("active", {{0, 0}, X}), Succeeds());
  time_.Serve(11s, referee);
  ASSERT_TRUE(Eventually([&] { return !watch->Next().ok(); }));
  EXPECT_THAT(watch->Next(), IsRefused("GAME_NOT_FOUND"));
  EXPECT_THAT(referee.View("active"), Succeeds());
  time_.Serve(50s, referee);
  ASSERT_TRUE(Eventually([&] { return Stored().size() == 1; }));
  EXPECT_THAT(Stored(), ElementsAre("timed"));

  ASSERT_THAT(referee.End("timed", {.reason = EndReason::kAborted}), Succeeds());
  time_.Serve(61s, referee);
  EXPECT_TRUE(Eventually([&] { return Stored().empty(); }));
}

TEST_P(Housekeeping, NoOutageOrJumpBringsExpiryNearer) {
  TestReferee referee = NewReferee(20s);
  ASSERT_THAT(referee.Create("first"), Succeeds());
  time_.Serve(5s, referee);
  time_.Jump(std::chrono::days(365));
  ASSERT_TRUE(referee.Beat());
  time_.Serve(5s, referee);
  ASSERT_THAT(referee.Create("second"), Succeeds());
  time_.Skip(std::chrono::days(7));
  ASSERT_TRUE(referee.Beat());
  time_.Serve(10s, referee);
  AwaitSweeps(referee);
  EXPECT_THAT(Stored(), ElementsAre("second", "first"));
  time_.Serve(1s, referee);
  ASSERT_TRUE(Eventually([&] { return Stored().size() == 1; }));

  // The third game's time is far below the others', and it is no older for that.
  time_.Jump(-std::chrono::days(400));
  ASSERT_TRUE(referee.Beat());
  ASSERT_THAT(referee.Create("third"), Succeeds());
  time_.Serve(9s, referee);
  AwaitSweeps(referee);
  EXPECT_THAT(Stored(), ElementsAre("third", "second"));
  time_.Serve(12s, referee);
  EXPECT_TRUE(Eventually([&] { return Stored().size() == 1; }));
}

}  // namespace
}  // namespace tictactoe::service
