#include <thread>

#include "tests/service/store/test_store.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using test::ReadFile;
using test::TestDatabase;
using testing::HasSubstr;

std::string Complaint(const std::string& location) {
  return std::string{OpenStore(location).status().message()};
}

class DurableStore : public testing::TestWithParam<std::string> {
 protected:
  TestDatabase database_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(, DurableStore, testing::ValuesIn(test::kDurableStores),
                         test::kNamedByParameter);

TEST_P(DurableStore, CompletesItsRequestsAsItClosesAndKeepsThemInPlainTables) {
  Pending<bool> committed;
  {
    TestStore store(database_.location());
    store->Commit({store.Create(RecordOf("g")).key, 0, {MoveAt(1, 2, 7)}}, Priority::kMove,
                  committed.callback());
  }
  EXPECT_TRUE(committed.Wait().value());
  EXPECT_EQ(database_.Sql("SELECT game_id, number, kind, player, row_index, col_index, time_us"
                          " FROM tictactoe_games JOIN tictactoe_entries USING (game_key)"),
            "g|1|move|1|1|2|7000000\n");
  EXPECT_EQ(TestStore(database_.location()).Load("g")->log.entries.size(), 1U);
}

TEST_P(DurableStore, RefusesANewerSchemaAndLeavesIt) {
  TestStore(database_.location()).Create(RecordOf("g"));
  const bool sqlite = GetParam() == "sqlite";
  database_.Sql(sqlite ? "PRAGMA user_version = 99" : "UPDATE tictactoe_schema SET version = 99");
  const auto state = [&] {
    return sqlite ? ReadFile(database_.file()) : database_.Sql("TABLE tictactoe_schema");
  };
  const std::string before = state();
  EXPECT_THAT(Complaint(database_.location()), HasSubstr("schema is version 99"));
  EXPECT_EQ(state(), before);
}

TEST_P(DurableStore, RefusesTablesThatAreNotOursAndLeavesThem) {
  database_.Sql("CREATE TABLE tictactoe_games AS SELECT 'mine' AS owner");
  EXPECT_THAT(Complaint(database_.location()),
              testing::AnyOf(HasSubstr("not a tictactoe database"), HasSubstr("already exists")));
  EXPECT_EQ(database_.Sql("SELECT owner FROM tictactoe_games"), "mine\n");
  EXPECT_THROW(database_.Sql("SELECT * FROM tictactoe_entries"), std::runtime_error);
}

TEST_P(DurableStore, AMigrationThatFailsHalfWayChangesNothing) {
  // The first migration makes this table after two others.
  const bool sqlite = GetParam() == "sqlite";
  if (sqlite) database_.Sql("PRAGMA application_id = 0x54545447");
  database_.Sql("CREATE TABLE tictactoe_labels (mine TEXT)");
  EXPECT_THAT(Complaint(database_.location()),
              testing::ContainsRegex("tictactoe_labels.* already exists"));
  EXPECT_EQ(database_.Sql(sqlite ? "SELECT name FROM sqlite_schema"
                                 : "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"),
            "tictactoe_labels\n");

  database_.Sql("DROP TABLE tictactoe_labels");
  EXPECT_EQ(TestStore(database_.location()).Create(RecordOf("g")).key, 1);
}

TEST_P(DurableStore, RefusesADamagedGameButServesTheRest) {
  TestStore store(database_.location());
  for (const char* id : {"won", "huge", "gap", "sound"}) {
    ASSERT_TRUE(store.Commit({store.Create(RecordOf(id)).key, 0, {MoveAt(0, 0), MoveAt(0, 1)}}));
  }
  database_.Sql(
      "UPDATE tictactoe_games SET end_reason = 'line' WHERE game_id = 'won';"
      "UPDATE tictactoe_games SET row_count = 65539 WHERE game_id = 'huge';"
      "DELETE FROM tictactoe_entries WHERE game_key = 3 AND number = 1");
  EXPECT_EQ(store.LoadStatus("won"), absl::DataLossError("its result is malformed"));
  EXPECT_EQ(store.LoadStatus("huge"), absl::DataLossError("its row is malformed"));
  EXPECT_EQ(store.LoadStatus("gap"), absl::DataLossError("entry 1 is missing or malformed"));
  EXPECT_EQ(
      Await<std::optional<LogSlice>>(*store.operator->(), &Store::ReadAfter, 1, 0, Priority::kRead)
          .status(),
      absl::DataLossError("its result is malformed"));
  EXPECT_THAT(store.LoadStatus("sound"), test::Succeeds());
  EXPECT_THAT(store->health(), test::Succeeds());
}

TEST(SqliteStore, RefusesAFileOfAnotherKindAndLeavesIt) {
  const test::ScratchFolder folder;
  for (const std::string& content : {std::string("\n"), std::string(5000, 'x')}) {
    const std::string file = folder.Write("notes.txt", content);
    EXPECT_THAT(Complaint("sqlite:" + file), testing::ContainsRegex("notes.txt: .* not a"));
    EXPECT_EQ(ReadFile(file), content);
  }
  EXPECT_THAT(Complaint("sqlite:" + folder.PathOf("absent/x.db")), HasSubstr("No such file"));
}

TEST(SqliteStore, IsInWalModeAndAdmitsOneServer) {
  const TestDatabase database("sqlite");
  const TestStore first(database.location());
  EXPECT_EQ(database.Sql("PRAGMA journal_mode"), "wal\n");
  EXPECT_THAT(Complaint(database.location()), HasSubstr("another server is using it"));
}

TEST(PostgresStore, ReplicasThatStartTogetherCreateTheSchemaOnce) {
  const TestDatabase database("postgresql");
  std::vector<std::jthread> replicas;
  for (int i = 0; i < 8; ++i) {
    replicas.emplace_back(
        [&] { EXPECT_NO_THROW(TestStore(database.location()).TryCreate(RecordOf("g"))); });
  }
  replicas.clear();
  EXPECT_EQ(database.Sql("TABLE tictactoe_schema; SELECT game_id FROM tictactoe_games"), "3\ng\n");
}

TEST(PostgresStore, TellsOtherReplicasWhichGamesChanged) {
  const TestDatabase database("postgresql");
  std::promise<void> listening;
  std::promise<std::string> heard;
  TestStore one(database.location());
  TestStore two(database.location());
  two->Listen([&](std::optional<absl::string_view> id) {
    if (!id) return listening.set_value();
    heard.set_value(std::string{*id});
  });
  listening.get_future().wait();
  ASSERT_TRUE(one.Commit({one.Create(RecordOf("g")).key, 0, {MoveAt(0, 0)}}));
  EXPECT_EQ(heard.get_future().get(), "g");
}

TEST(PostgresStore, APageOfAllGamesReadsLittleMoreThanThePage) {
  const TestDatabase database("postgresql");
  {
    TestStore store(database.location());
    database.Sql(R"(
      INSERT INTO tictactoe_games (game_id, row_count, col_count, win_length, exact_length,
        turn_order, per_move_us, total_us, increment_us, start_delay_us, create_time_us, state,
        activity_bound_us)
      SELECT n, 3, 3, 3, 0, 'free', 0, 0, 0, 0, 1, 'won', 1 FROM generate_series(1, 5000) AS n;
      ANALYZE)");
    Pending<Listing> page;
    store->List({{}, {}, INT64_MAX, 100}, page.callback());
    EXPECT_EQ(page.Wait()->keys.size(), 100U);
  }
  // A connection reports what it has read as it closes.
  int rows_read = 0;
  ASSERT_TRUE(test::Eventually([&] {
    rows_read = std::stoi(database.Sql(
        "SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = 'tictactoe_games'"));
    return rows_read >= 100;
  }));
  EXPECT_LT(rows_read, 200);
}

TEST(PostgresStore, ACreateAMoveAndAReadEachTakeOneRoundTrip) {
  const TestDatabase database("postgresql");
  const test::FaultyProxy proxy(database.address());
  TestStore store(database.LocationThrough(proxy.address()));
  // The purger's first read can only add to a count.
  const auto fewest_trips = [&](auto call) {
    int fewest = INT_MAX;
    for (GameKey key = 1; key <= 10; ++key) {
      const int before = proxy.round_trips();
      call(std::to_string(key), key);
      fewest = std::min(fewest, proxy.round_trips() - before);
    }
    return fewest;
  };
  const auto create = [&](const std::string& id, GameKey) {
    GameRecord record = RecordOf(id, {{"a", "b"}});
    record.rules.turn_order = TurnOrder::kPlayerOneFirst;
    record.rules.opening = {{0, 1}};
    store.Create(record);
  };
  const auto win = [&](const std::string&, GameKey key) {
    const auto result = std::make_shared<GameResult>(GameResult{{Player::kOne, EndReason::kLine}});
    EXPECT_TRUE(store.Commit({key, 1, {MoveAt(0, 0)}, {GameState::kWon}, false, result}));
  };
  EXPECT_EQ(fewest_trips(create), 1);
  EXPECT_EQ(fewest_trips(win), 1);
  EXPECT_EQ(fewest_trips([&](auto id, auto) { EXPECT_TRUE(store.Load(id)); }), 1);
  EXPECT_EQ(fewest_trips([&](auto, auto key) { EXPECT_EQ(store.ReadAfter(key, 1)->size(), 1U); }),
            1);
}

TEST(PostgresStore, AnOptionInTheUrlMayHoldAnAtSign) {
  const TestDatabase database("postgresql");
  database.Sql(R"(CREATE ROLE "a@b" SUPERUSER LOGIN PASSWORD 'c@d')");
  const std::string host = database.location().substr(database.location().find('@') + 1);
  EXPECT_EQ(OpenStore("postgresql://" + host + "?user=a@b&password=c@d").status(),
            absl::OkStatus());
  EXPECT_EQ(database.Sql("SELECT tableowner FROM pg_tables WHERE tablename = 'tictactoe_games'"),
            "a@b\n");
}

TEST(PostgresStore, NoComplaintRepeatsThePassword) {
  const TestDatabase database("postgresql");
  const std::string host = database.location().substr(database.location().find('@'));
  for (const std::string password : {"hunter2", "hunter2%zz", "a@hunter2", "a/hunter2"}) {
    EXPECT_THAT(Complaint("postgresql://referee:" + password + host),
                testing::AllOf(HasSubstr("can't open"), testing::Not(HasSubstr("hunter2"))));
  }
  EXPECT_THAT(Complaint("mysql://referee:hunter2" + host), testing::StartsWith("--store must be"));
}

}  // namespace
}  // namespace tictactoe::service
