// What a migration does with many games, with damaged ones, and beside an older server.

#include <fstream>
#include <set>
#include <thread>

#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;

// Beside the dump's five games, 600 more as version 1 stored them. Each was resigned, after 40
// moves or, in every hundredth game, after 9,000.
constexpr char kManyOldGames[] = R"(
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 600)
INSERT INTO tictactoe_games (game_id, format, row_count, col_count, win_length, exact_length,
  turn_order, per_move_us, total_us, increment_us, start_delay_us, create_time_us, state,
  activity_bound_us)
SELECT 'old-' || n, 1, 100, 100, 100, 0, 'free', 0, 0, 0, 0, 1, 'won', n FROM counted;
WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < 8999)
INSERT INTO tictactoe_entries SELECT game_key, n + 1, 'move', 1 + n % 2, n / 100, n % 100, 1
FROM tictactoe_games, counted WHERE game_id LIKE 'old-%' AND (n < 40 OR game_id LIKE '%00');
INSERT INTO tictactoe_entries SELECT game_key, max(number) + 1, 'resignation', 2, NULL, NULL, game_key
FROM tictactoe_entries WHERE game_key > 6 GROUP BY game_key;
)";

class OldTables : public testing::Test {
 protected:
  explicit OldTables(const std::string& kind) : database_(kind) {
    database_.Sql(ReadFile(COMPAT_FOLDER "/" + kind + "-1.sql"));
  }

  // The ids of the endings in the feed. Each must come once, and be as GetGame has it.
  static std::set<std::string> Endings(const Caller& caller) {
    EXPECT_THAT(caller.Create("game_id: 'last'"), Succeeds());
    std::set<std::string> ids;
    const std::unique_ptr<Stream> feed = caller.Open("WatchGames", v1::WatchGamesRequest());
    for (v1::WatchGamesResponse news; feed->Read(news);) {
      for (const v1::Game& game : news.games()) {
        if (game.game_id() == "last") return ids;
        if (!game.has_end_time()) continue;
        EXPECT_TRUE(ids.insert(game.game_id()).second) << game.game_id();
        EXPECT_EQ(Text(game), Text(caller.Get(game.game_id()).value().game()));
      }
    }
    ADD_FAILURE() << "the feed ended: " << feed->Finish();
    return ids;
  }

  std::string WithoutResult() const {
    return database_.Sql(
        "SELECT game_id FROM tictactoe_games WHERE state <> 'in_progress' AND end_reason IS NULL "
        "ORDER BY game_key");
  }

  // What a server says as it fails to start.
  std::string Refusal() const {
    const Finished run =
        RunToEnd({{BuiltProgram("tictactoe-server"), database_.flag(), "--listen=127.0.0.1:0"}});
    EXPECT_EQ(run.exit_status, 1);
    return run.errors;
  }

  TestDatabase database_;
};

class Migration : public OldTables, public testing::WithParamInterface<std::string> {
 protected:
  Migration() : OldTables(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(, Migration, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(Migration, GivesEveryOldGameItsResultAndItsPlaceInTheFeed) {
  database_.Sql(kManyOldGames);
  const ServerProcess server({database_.flag()});
  EXPECT_EQ(WithoutResult(), "");
  EXPECT_EQ(Endings(Caller(server.address())).size(), 604U);
  EXPECT_THAT(server.log(), HasSubstr(R"(event=migrating done="605" total="605")"));
  EXPECT_THAT(server.log(), HasSubstr(R"(event=migrated from="1" to="3")"));
}

TEST_P(Migration, GoesOnPastDamagedGamesWhichOpenOnceMended) {
  database_.Sql(
      "UPDATE tictactoe_games SET row_count = 0 WHERE game_id = 'draw';"
      "UPDATE tictactoe_entries SET row_index = 9 WHERE game_key = 1 AND number = 2");
  const ServerProcess server({database_.flag()});
  const Caller caller(server.address());
  EXPECT_EQ(WithoutResult(), "line\ndraw\n");
  EXPECT_THAT(Endings(caller), testing::ElementsAre("resigned", "timeout"));
  EXPECT_THAT(caller.Get("line"), IsRefused("STORE_UNAVAILABLE: game line is damaged"));

  database_.Sql(
      "UPDATE tictactoe_games SET row_count = 1 WHERE game_id = 'draw';"
      "UPDATE tictactoe_entries SET row_index = 0 WHERE game_key = 1 AND number = 2");
  EXPECT_THAT(Endings(caller), testing::ElementsAre("draw", "line", "resigned", "timeout"));
}

TEST_P(Migration, ThatFailsInItsBackfillChangesNothing) {
  const bool sqlite = GetParam() == "sqlite";
  database_.Sql(sqlite ? "CREATE TRIGGER mine BEFORE UPDATE ON tictactoe_games WHEN NEW.game_key = "
                         "4 BEGIN SELECT RAISE(FAIL, 'mine'); END"
                       : "CREATE FUNCTION mine() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE "
                         "''mine''; END';"
                         "CREATE TRIGGER mine BEFORE UPDATE ON tictactoe_games FOR EACH ROW WHEN "
                         "(NEW.game_key = 4) EXECUTE FUNCTION mine()");
  const std::string all = std::string(sqlite ? "PRAGMA user_version" : "TABLE tictactoe_schema") +
                          "; SELECT * FROM tictactoe_games ORDER BY game_key";
  const std::string before = database_.Sql(all);
  EXPECT_THAT(Refusal(), HasSubstr("mine"));
  EXPECT_EQ(database_.Sql(all), before);
}

// The parameter picks a page of a table.
class CorruptPage : public OldTables, public testing::WithParamInterface<std::string> {
 protected:
  CorruptPage() : OldTables("sqlite") {}
};

INSTANTIATE_TEST_SUITE_P(Migration, CorruptPage,
                         testing::Values("'tictactoe_entries' ORDER BY path LIMIT 1 OFFSET 3",
                                         "'tictactoe_entries' ORDER BY path DESC LIMIT 1",
                                         "'tictactoe_labels' ORDER BY path DESC LIMIT 1"));

TEST_P(CorruptPage, CostsOnlyTheGamesOnItTheirResults) {
  database_.Sql(kManyOldGames);
  database_.Sql(
      "INSERT INTO tictactoe_labels SELECT game_key, 'a', hex(zeroblob(128)) FROM tictactoe_games");
  std::istringstream page(database_.Sql(
      "SELECT pgoffset || ' ' || pgsize FROM dbstat WHERE pagetype = 'leaf' AND name = " +
      GetParam()));
  std::streamoff offset = 0;
  size_t size = 0;
  page >> offset >> size;
  std::fstream(database_.file()).seekp(offset) << std::string(size, '\0');

  const ServerProcess server({database_.flag()});
  const Caller caller(server.address());
  std::istringstream without_result(WithoutResult());
  int damaged = 0;
  for (std::string id; without_result >> id; ++damaged)
    EXPECT_THAT(caller.Get(id), IsRefused("STORE_UNAVAILABLE: game " + id + " is damaged"));
  // A page of either table holds fewer than 20 of these games.
  EXPECT_THAT(damaged, testing::AllOf(testing::Gt(0), testing::Lt(20)));
}

class PostgresMigration : public OldTables {
 protected:
  PostgresMigration() : OldTables("postgresql") {}
};

TEST_F(PostgresMigration, IsRefusedWhileAnOlderServerIsConnected) {
  {
    // A released server sweeps like this ten times a second, and holds no lock in between.
    const std::unique_ptr<Process> older =
        database_.Hold("\\warn ready\nSELECT 1 FROM tictactoe_games WHERE 1 = 0 \\watch 0.1\n");
    EXPECT_THAT(Refusal(), HasSubstr("stop every older server first"));
    EXPECT_EQ(database_.Sql("TABLE tictactoe_schema"), "1\n");
  }
  const ServerProcess server({database_.flag()});
  EXPECT_EQ(database_.Sql("TABLE tictactoe_schema"), "3\n");
}

TEST_F(PostgresMigration, IsMadeOnceByReplicasThatStartTogether) {
  std::vector<std::jthread> replicas;
  for (int i = 0; i < 3; ++i) {
    replicas.emplace_back([&] {
      const ServerProcess server({database_.flag()});
      EXPECT_THAT(Caller(server.address()).Get("line"), Succeeds());
    });
  }
}

}  // namespace
}  // namespace tictactoe::test
