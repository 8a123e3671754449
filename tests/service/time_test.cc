// Real outages, jumps and skew, for real servers. sessions/outages_test.cc has the arithmetic.

#include <google/protobuf/util/time_util.h>

#include <csignal>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/http_caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using google::protobuf::util::TimeUtil;
using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

absl::Time TimeOf(const google::protobuf::Timestamp& time) {
  return absl::FromUnixMicros(TimeUtil::TimestampToMicroseconds(time));
}

absl::Time DeadlineOfG(const Caller& caller) {
  return TimeOf(caller.Get("g").value().game().status().turn_deadline());
}

// Gives the game's first deadline. `clock` is a Clock as text.
absl::Time CreateTimedG(const Caller& caller, const std::string& clock) {
  const v1::Game game = caller.Create("game_id: 'g' rules { clock { " + clock + " } }").value();
  return TimeOf(game.status().turn_deadline());
}

// Gives a server a wall clock that the test can set, by libfaketime.
class FakeWallClock {
 public:
  explicit FakeWallClock(absl::Duration ahead = absl::ZeroDuration()) { Set(ahead); }

  void Set(absl::Duration ahead) {
    const int64_t seconds = absl::ToInt64Seconds(ahead);
    std::filesystem::rename(folder_.Write("next", absl::StrCat(seconds < 0 ? "" : "+", seconds)),
                            folder_.PathOf("offset"));
  }
  ServerProcess StartServer(std::vector<std::string> flags) const {
    return ServerProcess(
        std::move(flags), "tictactoe-server",
        {"LD_PRELOAD=" LIBFAKETIME, "FAKETIME_DONT_FAKE_MONOTONIC=1", "FAKETIME_NO_CACHE=1",
         "FAKETIME_TIMESTAMP_FILE=" + folder_.PathOf("offset")});
  }

 private:
  ScratchFolder folder_;
};

class RealOutage : public testing::TestWithParam<std::string> {
 protected:
  TestDatabase database_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(, RealOutage, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(RealOutage, AFrozenServerTellsWatchersTheNewDeadlineAndTakesTheMove) {
  const ServerProcess server({database_.flag()});
  const Caller caller(server.address());
  const absl::Time first_deadline = CreateTimedG(caller, "per_move { seconds: 3 }");
  const std::unique_ptr<Stream> watch = caller.Watch("g");
  v1::WatchGameResponse news;
  ASSERT_TRUE(watch->Read(news));
  kill(server.pid(), SIGSTOP);
  absl::SleepFor(first_deadline + absl::Seconds(1) - absl::Now());
  const absl::Time thawed = absl::Now();
  kill(server.pid(), SIGCONT);

  ASSERT_TRUE(watch->Read(news));
  EXPECT_EQ(news.status().state(), v1::GAME_STATE_IN_PROGRESS);
  EXPECT_GE(TimeOf(news.status().turn_deadline()), thawed + absl::Seconds(30));
  EXPECT_THAT(caller.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(server.log(), "event=outage start="); }));
}

TEST_P(RealOutage, ARestartChargesNobodyForTheTimeInBetween) {
  ServerProcess server({database_.flag()});
  const absl::Time first_deadline = CreateTimedG(
      Caller(server.address()), "total { seconds: 180 } outage_grace { seconds: 600 }");
  absl::SleepFor(absl::Seconds(1));
  ASSERT_EQ(server.Stop(SIGTERM), 0);
  const absl::Duration served = absl::Now() - (first_deadline - absl::Seconds(180));
  absl::SleepFor(absl::Seconds(3));
  server.Start();
  const v1::GameStatus status = Caller(server.address()).Move(MoveOf("g", 0, 0, 1)).value();
  const absl::Duration charge =
      absl::Seconds(180) -
      absl::Microseconds(TimeUtil::DurationToMicroseconds(status.time_left(0)));
  EXPECT_THAT(charge, AllOf(Ge(absl::Seconds(1)), Le(served)));
}

TEST(DatabaseOutage, APlayerWhoseMoveFindsPostgresDownCanStillMakeIt) {
  TestDatabase database("postgresql");
  const ServerProcess server({database.flag()});
  const Caller caller(server.address());
  CreateTimedG(caller, "per_move { seconds: 3 }");
  database.Crash();
  EXPECT_THAT(caller.Move(MoveOf("g", 0, 0, 1, 1)), IsRefused("STORE_UNAVAILABLE"));
  absl::SleepFor(absl::Seconds(4));
  database.Start();
  ASSERT_TRUE(Eventually([&] { return caller.Healthy(); }));
  EXPECT_THAT(caller.Move(MoveOf("g", 0, 0, 1, 1)), Succeeds());
}

TEST(RealJump, ForwardEndsAndExpiresNoGame) {
  const TestDatabase database("sqlite");
  FakeWallClock clock;
  const ServerProcess server = clock.StartServer({database.flag(), "--expire-after=1h"});
  const Caller caller(server.address());
  const absl::Time first_deadline = CreateTimedG(caller, "per_move { seconds: 600 }");
  ASSERT_THAT(caller.Create("game_id: 'untimed'"), Succeeds());
  clock.Set(absl::Hours(2));
  EXPECT_GE(DeadlineOfG(caller), first_deadline + absl::Hours(2) + absl::Seconds(30));
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(server.log(), "event=outage"); }));
  EXPECT_THAT(server.log(), HasSubstr(R"(event=clock_jump clock="store" seconds="7200")"));
  absl::SleepFor(absl::Seconds(1));  // For several sweeps.
  EXPECT_THAT(caller.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_THAT(caller.Get("untimed"), Succeeds());
}

TEST(RealJump, BackLetsAnIdlePlayerTimeOut) {
  const TestDatabase database("sqlite");
  FakeWallClock clock;
  const ServerProcess server = clock.StartServer({database.flag()});
  const Caller caller(server.address());
  const absl::Time first_deadline =
      CreateTimedG(caller, "total { seconds: 3 } outage_grace { seconds: 1 }");
  clock.Set(-absl::Hours(1));
  EXPECT_LT(DeadlineOfG(caller), first_deadline - absl::Minutes(55));
  EXPECT_TRUE(Eventually(
      [&] { return database.Sql("SELECT end_reason FROM tictactoe_games") == "timeout\n"; }));
  EXPECT_THAT(server.log(), HasSubstr(R"(event=clock_jump clock="store" seconds="-3600")"));
}

TEST(Skew, ReplicasKeepTheDatabasesTimeWhateverTheirOwnClocksSay) {
  const TestDatabase database("postgresql");
  const ServerProcess true_replica({database.flag()});
  const Caller caller(true_replica.address());
  const absl::Time first_deadline = CreateTimedG(caller, "total { seconds: 300 }");
  FakeWallClock clock(absl::Seconds(400));
  const ServerProcess skewed = clock.StartServer({database.flag(), kAnyHttpPort});
  const Caller through_skewed(skewed.address());
  EXPECT_EQ(DeadlineOfG(through_skewed), DeadlineOfG(caller));
  clock.Set(absl::Hours(2));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(skewed.log(), R"(clock="local")"); }));

  // The replica's estimate of the database's time is good to within a round trip.
  const absl::Time before = absl::Now() - absl::Seconds(2);
  const v1::GameStatus status = through_skewed.Move(MoveOf("g", 0, 0, 1)).value();
  const std::string head = Ask(skewed, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").head;
  const auto is_now = AllOf(Ge(before), Le(absl::Now() + absl::Seconds(2)));
  EXPECT_THAT(TimeOf(caller.AllMoves("g").value().at(0).play_time()), is_now);
  EXPECT_THAT(TimeOf(status.turn_deadline()) - absl::Seconds(300), is_now);
  EXPECT_GE(TimeOf(status.turn_deadline()), first_deadline);
  EXPECT_EQ(DeadlineOfG(through_skewed), DeadlineOfG(caller));
  // The page sets its clocks by this header.
  absl::Time date;
  ASSERT_TRUE(absl::ParseTime("%d %b %Y %H:%M:%S", head.substr(head.find("Date: ") + 11, 20), &date,
                              nullptr));
  EXPECT_THAT(date, is_now);
}

TEST(Heartbeat, ARollingRestartMovesNoDeadline) {
  const TestDatabase database("postgresql");
  ServerProcess replicas[] = {ServerProcess({database.flag()}), ServerProcess({database.flag()})};
  const absl::Time deadline =
      CreateTimedG(Caller(replicas[0].address()), "per_move { seconds: 600 }");
  for (ServerProcess& replica : replicas) {
    ASSERT_EQ(replica.Stop(SIGTERM), 0);
    absl::SleepFor(absl::Milliseconds(2500));
    replica.Start();
  }
  for (const ServerProcess& replica : replicas)
    EXPECT_EQ(DeadlineOfG(Caller(replica.address())), deadline);
}

TEST(Heartbeat, ATimedMoveOnPostgresTakesOneRoundTrip) {
  const TestDatabase database("postgresql");
  const FaultyProxy proxy(database.address());
  const ServerProcess server({"--store=" + database.LocationThrough(proxy.address())});
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g' rules { rows: 8 clock { total { seconds: 600 } } }"),
              Succeeds());
  // Sweeps and heartbeats can only add to a count.
  int fewest = INT_MAX;
  for (int number = 1; number <= 40; ++number) {
    const int before = proxy.round_trips();
    ASSERT_THAT(caller.Move(DrawnGameMove("g", 8, number)), Succeeds());
    fewest = std::min(fewest, proxy.round_trips() - before);
  }
  EXPECT_EQ(fewest, 1);
}

TEST(Heartbeat, ExpiredGamesAreLogged) {
  const ServerProcess server({"--store=memory", "--expire-after=1s"});
  ASSERT_THAT(Caller(server.address()).Create("game_id: 'g'"), Succeeds());
  EXPECT_TRUE(
      Eventually([&] { return absl::StrContains(server.log(), R"(event=expired game_id="g")"); }));
}

}  // namespace
}  // namespace tictactoe::test
