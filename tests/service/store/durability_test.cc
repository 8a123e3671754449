#include <google/protobuf/wrappers.pb.h>
#include <sys/resource.h>

#include <csignal>
#include <random>

#include "tests/service/store/checked_load.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

constexpr unsigned kSeed = 348;

class Durability : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, Durability, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(Durability, FiftyKillsUnderLoadLoseNothing) {
  const TestDatabase database(GetParam());
  // So few games are held that eviction and reloading are part of the load.
  ServerProcess server({database.flag(), "--max-games=2"});
  const CheckedLoad load({server.address()}, kSeed);
  std::mt19937 random(kSeed);
  for (int kill = 0; kill < 50 && !HasFailure(); ++kill) {
    load.AwaitMoves(1 + static_cast<int>(random() % 60));
    ASSERT_EQ(server.Stop(SIGKILL), 128 + SIGKILL);
    server.Start();
  }
}

class StoreFailure : public testing::Test {
 protected:
  explicit StoreFailure(const std::string& kind) : database_(kind) {}

  void SetUp() override {
    ASSERT_THAT(caller_.Create("game_id: 'g' rules { rows: 100 }"), Succeeds());
  }

  absl::StatusOr<v1::GameStatus> Move(int number) {
    return caller_.Move(DrawnGameMove("g", 100, number));
  }
  int MovesShown() { return caller_.Get("g").value().game().status().move_count(); }
  int MovesStored() { return std::stoi(database_.Sql("SELECT count(*) FROM tictactoe_entries")); }
  bool HealthBecomes(bool serving) {
    return Eventually([&] { return caller_.Healthy() == serving; });
  }

  TestDatabase database_;
  ServerProcess server_{{database_.flag()}};
  Caller caller_{server_.address()};
};

class SqliteFailure : public StoreFailure {
 protected:
  SqliteFailure() : StoreFailure("sqlite") {}

  // A full disk that needs no privilege: the server's files can't grow past this size.
  void LimitFileSize(rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server_.pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }
};

TEST_F(SqliteFailure, AFullDiskRefusesMovesUntilThereIsRoom) {
  LimitFileSize(200'000);
  int next = 1;
  while (next < 10'000 && Move(next).ok()) ++next;
  EXPECT_THAT(Move(next), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(caller_.Play({DrawnGameMove("g", 100, next)}), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_TRUE(HealthBecomes(false));
  EXPECT_EQ(MovesShown(), next - 1);
  EXPECT_EQ(MovesStored(), next - 1);

  LimitFileSize(RLIM_INFINITY);
  EXPECT_TRUE(HealthBecomes(true));
  EXPECT_THAT(Move(next), Succeeds());
  EXPECT_EQ(MovesStored(), next);
}

class PostgresFailure : public StoreFailure {
 protected:
  PostgresFailure() : StoreFailure("postgresql") {}

  void DuringCommitsOfMoves(const std::string& statement) {
    database_.Sql("CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " +
                  statement +
                  "; RETURN NULL; END $$; CREATE CONSTRAINT TRIGGER fault AFTER INSERT ON"
                  " tictactoe_entries INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fault()");
  }
};

TEST_F(PostgresFailure, AnOutageIsReportedAndOutlived) {
  ASSERT_THAT(Move(1), Succeeds());
  // This has the wire format of the health service's messages: 1 is SERVING, and 2 is not.
  google::protobuf::Int32Value health;
  const std::unique_ptr<Stream> watch = caller_.Open("/grpc.health.v1.Health/Watch", health);
  EXPECT_TRUE(watch->Read(health) && health.value() == 1);
  database_.Crash();
  EXPECT_TRUE(watch->Read(health) && health.value() == 2);
  EXPECT_FALSE(caller_.Healthy());
  EXPECT_THAT(Move(2), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(caller_.Get("g"), IsRefused("STORE_UNAVAILABLE"));
  database_.Start();
  EXPECT_TRUE(watch->Read(health) && health.value() == 1);
  EXPECT_THAT(Move(2), Succeeds());
}

TEST_F(PostgresFailure, AFailedCommitLeavesNoTrace) {
  DuringCommitsOfMoves("RAISE disk_full");
  EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_EQ(MovesShown(), 0);
  database_.Sql("DROP FUNCTION fault CASCADE");
  EXPECT_THAT(caller_.Move(MoveOf("g", 0, 0, 2, 1)), Succeeds());
}

TEST_F(PostgresFailure, ACommitThatLandsAfterItWasGivenUpOnIsFoundAndNotRepeated) {
  const std::unique_ptr<Stream> watch = caller_.Watch("g");
  v1::WatchGameResponse news;
  ASSERT_TRUE(watch->Read(news));
  database_.Sql("CREATE TABLE go ()");
  DuringCommitsOfMoves("WHILE NOT EXISTS (TABLE go) LOOP PERFORM pg_sleep(0.01); END LOOP");
  EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_EQ(MovesShown(), 0);

  database_.Sql("INSERT INTO go DEFAULT VALUES");
  ASSERT_TRUE(watch->Read(news));
  EXPECT_EQ(news.status().move_count(), 1);
  EXPECT_EQ(Move(1)->move_count(), 1);
  EXPECT_EQ(MovesStored(), 1);
}

}  // namespace
}  // namespace tictactoe::test
