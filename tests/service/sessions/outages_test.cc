// Outages, jumps and skew on every store, with a clock that only the test moves.

#include "service/store/open_store.h"
#include "tests/service/sessions/fake_time.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""h;
using std::chrono_literals::operator""s;
using test::Eventually;
using test::IsRefused;
using test::Succeeds;
using testing::ElementsAre;

class FairTime : public testing::TestWithParam<std::string> {
 protected:
  FairTime() { Start(); }

  void Start() {
    store_ = OpenStore(database_.location(), time_.ForStore()).value();
    server_.emplace(store_, store_->shared(), time_.ForServer());
  }
  // The memory store would lose its games, so it stays.
  void Restart(Duration downtime, bool orderly = true) {
    if (orderly) (*server_)->clock().Stop();
    server_.reset();
    time_.Skip(downtime);
    if (GetParam() == "memory") return void(server_.emplace(store_, false, time_.ForServer()));
    store_.reset();
    Start();
  }

  void Create(const Clock& clock) {
    ASSERT_THAT(server_->Create("g", {.clock = clock}), Succeeds());
  }
  void Serve(Duration duration) { time_.Serve(duration, *server_); }
  GameStatus Status() { return server_->View("g").value().summary.status; }
  // Straight from the store, so that only a sweep can have ended the game.
  bool IsStoredAsOver() {
    const auto game = Await<std::optional<StoredGame>>(*store_, &Store::Load, "g", Priority::kCold,
                                                       std::stop_token());
    return game->value().log.state != GameState::kInProgress;
  }
  // Checks that the deadline shown is the one that holds, with no call being made.
  void ExpectTimeoutIn(Duration duration) {
    EXPECT_EQ(Status().turn_deadline, time_.now() + duration);
    EXPECT_EQ(server_->List({})->games.at(0).status.turn_deadline, time_.now() + duration);
    Serve(duration);
    EXPECT_FALSE(Status().over());
    Serve(1s);
    ASSERT_TRUE(Eventually([&] { return IsStoredAsOver(); }));
    EXPECT_EQ(Status().end_reason, EndReason::kTimeout);
  }

  FakeTime time_;
  test::TestDatabase database_{GetParam()};
  std::shared_ptr<Store> store_;
  std::optional<TestReferee> server_;
};

INSTANTIATE_TEST_SUITE_P(, FairTime, testing::ValuesIn(test::kAllStores), test::kNamedByParameter);

TEST_P(FairTime, AnOutageWithinATurnIsNotCharged) {
  Create({.total = 180s, .outage_grace = 5s});
  Serve(10s);
  Restart(60s);
  Serve(7s);
  EXPECT_THAT(*server_->Play("g", {{0, 0}, X})->time_left, ElementsAre(168s, 180s));
  Restart(0s);
  EXPECT_THAT(*Status().time_left, ElementsAre(168s, 180s));
}

TEST_P(FairTime, AnOutagePastTheDeadlineMovesItByTheOutageAndThirtySeconds) {
  Create({.per_move = 10s});
  Serve(4s);
  Restart(600s);
  ExpectTimeoutIn(30s + 6s);
}

TEST_P(FairTime, ACrashCostsNoTimeAndGivesBackAMinuteAtMost) {
  Create({.per_move = 200s, .outage_grace = 1s});
  Serve(100s);
  Restart(600s, /*orderly=*/false);
  // SQLite last saved a heartbeat at 60 s.
  EXPECT_EQ(Status().turn_deadline, time_.now() + 1s + (GetParam() == "sqlite" ? 140s : 100s));
}

TEST_P(FairTime, AMoveThatWakesAFrozenServerIsInTime) {
  Create({.total = 10s});
  Serve(3s);
  time_.Skip(60s);
  const GameStatus status = server_->Play("g", {{0, 0}, X}).value();
  EXPECT_THAT(*status.time_left, ElementsAre(7s, 10s));
  ExpectTimeoutIn(10s);  // That turn began after the outage, and so has no grace.
}

TEST_P(FairTime, AGameThatWakesAFrozenServerHasNoGrace) {
  time_.Skip(60s);
  Create({.per_move = 2s});
  ExpectTimeoutIn(2s);
}

TEST_P(FairTime, AJumpEitherWayStopsTheClockAndThenTimeIsChargedAgain) {
  Create({.total = 10s, .outage_grace = 2s});
  for (const auto& [jump, move] : {std::pair(2h, Move{{0, 0}, X}), {-3h, Move{{1, 1}, O}}}) {
    Serve(3s);
    time_.Jump(jump);
    EXPECT_EQ(Status().turn_deadline, time_.now() + 2s + 7s);
    Serve(3s);
    ASSERT_THAT(server_->Play("g", move), Succeeds());
  }
  EXPECT_THAT(*Status().time_left, ElementsAre(6s, 6s));
  ExpectTimeoutIn(6s);
  const std::vector<Entry> moves = server_->StartWatch("g").value()->Next()->value().moves;
  EXPECT_EQ(moves.at(1).time, moves.at(0).time);
}

TEST_P(FairTime, TheSweepFindsAGameWhoseDeadlineAJumpBackHasLowered) {
  Create({.per_move = 5s, .outage_grace = 1s});
  time_.Jump(-1h);
  ExpectTimeoutIn(6s);
}

TEST_P(FairTime, AWatcherIsToldOfAMovedDeadlineAndARetryIsNot) {
  Create({.per_move = 10s});
  const GameStatus first_answer = server_->Play("g", {{0, 0}, X}, 1).value();
  const std::unique_ptr<Watch> watch = *server_->StartWatch("g", 1);
  ASSERT_EQ(watch->Next()->value().status, first_answer);
  ASSERT_FALSE(watch->Next()->has_value());
  time_.Skip(60s);
  ASSERT_TRUE(Eventually([&] { return server_->wakes() == 1; }));
  const MovePage news = watch->Next()->value();
  EXPECT_TRUE(news.moves.empty());
  EXPECT_EQ(news.status.turn_deadline, time_.now() + 40s);
  EXPECT_FALSE(watch->Next()->has_value());
  EXPECT_EQ(server_->Play("g", {{0, 0}, X}, 1).value(), first_answer);
}

TEST_P(FairTime, NoTimeoutIsRecordedUntilAHeartbeatHasFollowedTheDeadline) {
  Create({.per_move = 1s});
  server_->store().FailHeartbeats(true);
  ASSERT_FALSE(server_->Beat());
  time_.Skip(std::chrono::milliseconds(1500));  // Too soon to tell that this is an outage.
  EXPECT_FALSE(Status().over());
  EXPECT_THAT(server_->Play("g", {{0, 0}, X}), IsRefused("STORE_UNAVAILABLE"));
  time_.Skip(5s);
  server_->store().FailHeartbeats(false);
  EXPECT_THAT(server_->Play("g", {{0, 0}, X}), Succeeds());
}

TEST_P(FairTime, AGameWhoseTimeCannotBeJudgedCanBeListedAndDeleted) {
  Create({.per_move = 1s});
  server_->store().FailHeartbeats(true);
  ASSERT_FALSE(server_->Beat());
  time_.Skip(60s);
  EXPECT_EQ(server_->List({GameState::kInProgress}).value().games.size(), 1U);
  EXPECT_EQ(server_->Delete("g"), absl::OkStatus());
}

TEST_P(FairTime, APauseOfTheStoreAndOfItsClockIsNotCharged) {
  Create({.total = 3s});
  server_->store().FailHeartbeats(true);
  ASSERT_FALSE(server_->Beat());
  time_.Skip(60s);
  time_.Jump(-60s);
  server_->store().FailHeartbeats(false);
  EXPECT_THAT(server_->Play("g", {{0, 0}, X})->time_left.value(), ElementsAre(3s, 3s));
}

TEST_P(FairTime, AMoveThatWaitsThroughAnOutageKeepsItsTime) {
  Create({.total = 10s});
  server_->store().HoldCommits();
  Pending<GameStatus> first = server_->StartMove("g", {{0, 0}, X});
  ASSERT_TRUE(Eventually([&] { return server_->store().held() == 1; }));
  server_->store().HoldCommits(false);
  Serve(2s);
  Pending<GameStatus> second = server_->StartMove("g", {{1, 1}, O});
  Serve(1s);
  time_.Jump(2h);
  ASSERT_TRUE(server_->Beat());
  server_->store().Release(FaultyStore::Fate::kCommits);
  EXPECT_THAT(*second.Wait()->time_left, ElementsAre(10s, 8s));
  ExpectTimeoutIn(30s + 9s);
}

TEST_P(FairTime, AServerThatIsStoppingAnswersItsMovesButTimesNobodyOut) {
  Create({.per_move = 1s});
  (*server_)->clock().Stop();
  EXPECT_THAT(server_->Play("g", {{0, 0}, X}), Succeeds());
  ASSERT_TRUE(Eventually([&] { return server_->store().had_last_heartbeat(); }));
  time_.Skip(4s);
  EXPECT_FALSE(Status().over());
  Restart(0s);
  EXPECT_EQ(Status().turn_deadline, time_.now() + 31s);
}

TEST_P(FairTime, AGameWaitsForEachPlayersUntimedFirstMove) {
  Create({.total = 5s, .increment = 1s, .untimed_first_move = true});
  Serve(9s);
  EXPECT_EQ(server_->Play("g", {{0, 0}, X})->turn_deadline, std::nullopt);
  Serve(9s);
  EXPECT_THAT(*server_->Play("g", {{1, 1}, O})->time_left, ElementsAre(5s, 5s));
  ExpectTimeoutIn(5s);
}

TEST(PostgresHeartbeat, AnOutageIsFoundThoughAFailoverLostTheOneBefore) {
  FakeTime time;
  const test::TestDatabase database("postgresql");
  TestReferee server(OpenStore(database.location(), time.ForStore()).value(), true,
                     time.ForServer());
  time.Skip(60s);
  ASSERT_THAT(server.Create("g", {.clock = {.per_move = 3s}}), Succeeds());
  database.Sql("DELETE FROM tictactoe_outages");
  time.Skip(60s);
  EXPECT_THAT(server.Play("g", {{0, 0}, X}), Succeeds());
}

TEST(SqliteHeartbeat, AnIdleServerWritesOnceAMinute) {
  FakeTime time;
  const test::TestDatabase database("sqlite");
  TestReferee server(OpenStore(database.location(), time.ForStore()).value(), false,
                     time.ForServer());
  ASSERT_THAT(server.Create("g", {.clock = {.per_move = 1h}}), Succeeds());
  std::vector<int> seconds_with_writes;
  for (int second = 1; second <= 150; ++second) {
    const std::string log_before = test::ReadFile(database.file() + "-wal");
    time.Serve(1s, server);
    if (test::ReadFile(database.file() + "-wal") != log_before)
      seconds_with_writes.push_back(second);
  }
  EXPECT_THAT(seconds_with_writes, ElementsAre(60, 120));
}

}  // namespace
}  // namespace tictactoe::service
