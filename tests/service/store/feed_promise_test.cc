// A reader that resumes from its last cursor gets every ending exactly once, whatever breaks.

#include <csignal>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/seed.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;
using testing::Key;

// Follows the feed through any of the servers, and keeps dropping its stream, at times with a
// message that it hasn't handled. It fails the test if a game comes twice in one state, or after
// its ending.
class FickleReader {
 public:
  explicit FickleReader(std::vector<std::string> servers)
      : servers_(std::move(servers)), thread_(std::bind_front(&FickleReader::Follow, this)) {}

  // Each game's final status, as text.
  std::map<std::string, std::string> endings() {
    const std::lock_guard lock(mutex_);
    return endings_;
  }

 private:
  void Follow(const std::stop_token& stop) {
    std::mt19937 random(kSeed);
    v1::WatchGamesRequest request;
    while (!stop.stop_requested()) {
      const std::unique_ptr<Stream> feed =
          Caller(servers_[random() % servers_.size()]).Open("WatchGames", request);
      v1::WatchGamesResponse news;
      if (feed->Read(news) && random() % 5 > 0) {
        for (const v1::Game& game : news.games()) Take(game);
        request.set_cursor(news.cursor());
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  void Take(const v1::Game& game) {
    const std::lock_guard lock(mutex_);
    EXPECT_FALSE(endings_.contains(game.game_id())) << game.game_id() << " came after its ending";
    if (game.has_end_time()) {
      endings_[game.game_id()] = Text(game.status());
    } else {
      EXPECT_TRUE(started_.insert(game.game_id()).second) << game.game_id() << " started twice";
    }
  }

  const std::vector<std::string> servers_;
  std::mutex mutex_;
  std::set<std::string> started_;
  std::map<std::string, std::string> endings_;
  std::jthread thread_;
};

// Creates games and ends each by a line, a call or the clock, through any of the servers.
void EndGames(const std::vector<std::string>& servers, int table, std::atomic<int>& count,
              const std::stop_token& stop) {
  std::mt19937 random(kSeed + table);
  const auto insist = [&](auto call) {
    EXPECT_TRUE(Eventually([&] { return call(Caller(servers[random() % servers.size()])).ok(); }));
  };
  for (int game = 0; !stop.stop_requested(); ++game, ++count) {
    const std::string id = absl::StrCat(table, "-", game);
    const int way = random() % 4;
    const char* clock = way == 0 ? "clock { per_move { nanos: 50000000 } }" : "";
    insist([&](const Caller& caller) {
      return caller.Create(absl::StrCat("game_id: '", id, "' rules { rows: 1 ", clock, " }"));
    });
    if (way == 1) insist([&](const Caller& caller) { return caller.Move(MoveOf(id, 0, 0, 1, 1)); });
    if (way == 2) insist([&](const Caller& caller) { return caller.Resign(id, 1); });
    if (way == 3)
      insist([&](const Caller& caller) {
        return caller.End("reason: END_REASON_ABORTED game_id: '" + id + "'");
      });
  }
}

TEST(FeedPromise, EveryEndingComesOnceWhileReplicasAreKilledAndPostgresCrashes) {
  TestDatabase database("postgresql");
  // The replica behind this has several commits in flight.
  const FaultyProxy distance(database.address(), std::chrono::milliseconds(5));
  ServerProcess replicas[] = {
      ServerProcess({database.flag()}),
      ServerProcess({"--store=" + database.LocationThrough(distance.address())}),
      ServerProcess({database.flag(), "--max-games=2"})};
  const std::vector servers{replicas[0].address(), replicas[1].address(), replicas[2].address()};
  FickleReader reader(servers);
  std::atomic<int> games = 0;
  {
    std::vector<std::jthread> tables;
    for (int table = 0; table < 6; ++table) {
      tables.emplace_back(
          [&, table](const std::stop_token& stop) { EndGames(servers, table, games, stop); });
    }
    std::mt19937 random(kSeed);
    for (int round = 1; round <= 12 && !HasFailure(); ++round) {
      const int goal = games + 20 + static_cast<int>(random() % 60);
      ASSERT_TRUE(Eventually([&] { return games >= goal; }));
      ServerProcess& victim = replicas[random() % 3];
      ASSERT_EQ(victim.Stop(SIGKILL), 128 + SIGKILL);
      if (round % 4 == 0) {
        database.Crash();
        database.Start();
      }
      victim.Start();
    }
  }
  ASSERT_TRUE(Eventually([&] { return std::ssize(reader.endings()) == games; }))
      << reader.endings().size() << " of " << games;
  const Caller caller(servers[0]);
  for (const auto& [id, status] : reader.endings())
    EXPECT_EQ(Text(caller.Get(id)->game().status()), status);
}

// The second commit must not be seen first with the higher position.
TEST(FeedPromise, ACommitThatIsHeldUpIsNotPassedOver) {
  const TestDatabase database("postgresql");
  const ServerProcess slow({database.flag()}), quick({database.flag() + "?application_name=quick"});
  const Caller slow_caller(slow.address()), quick_caller(quick.address());
  FickleReader reader({quick.address()});
  for (const std::string id : {"slow", "quick", "last"})
    ASSERT_THAT(slow_caller.Create("game_id: '" + id + "'"), Succeeds());
  // The ending of "slow" takes its position, and then its COMMIT waits for the gate. It has no
  // timeout there, so it stays even if the test takes so long that the server gives up on it.
  database.Sql(
      "CREATE FUNCTION pass_gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS "
      "'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';"
      "CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON tictactoe_entries INITIALLY DEFERRED FOR "
      "EACH ROW WHEN (NEW.game_key = 1) EXECUTE FUNCTION pass_gate()");
  std::unique_ptr<Process> gate = database.Hold("SELECT pg_advisory_lock(1)");
  const auto any_backend = [&](const std::string& condition) {
    return !database.Sql("SELECT 1 FROM pg_stat_activity WHERE " + condition).empty();
  };
  const auto resign = [](const Caller& caller, const std::string& id) {
    EXPECT_TRUE(Eventually([&] { return caller.Resign(id, 1).ok(); })) << id;
  };
  {
    const std::jthread held([&] { resign(slow_caller, "slow"); });
    ASSERT_TRUE(Eventually([&] { return any_backend("wait_event = 'advisory'"); }));
    const std::jthread overtaking([&] { resign(quick_caller, "quick"); });
    ASSERT_TRUE(Eventually([&] {
      return any_backend("application_name = 'quick' AND wait_event_type = 'Lock'") ||
             reader.endings().contains("quick");
    }));
    EXPECT_FALSE(reader.endings().contains("slow"));
    gate.reset();
  }
  resign(quick_caller, "last");
  ASSERT_TRUE(Eventually([&] { return reader.endings().contains("last"); }));
  EXPECT_THAT(reader.endings(), ElementsAre(Key("last"), Key("quick"), Key("slow")));
}

}  // namespace
}  // namespace tictactoe::test
