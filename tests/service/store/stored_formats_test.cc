// What users stored with a released server opens, whole, in this one. Each new schema version adds
// its dumps to tests/compat and its number here.

#include "tests/support/guarded_server.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;

class StoredFormats : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, StoredFormats, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(StoredFormats, VersionOneOpensWhole) {
  const TestDatabase database(GetParam());
  database.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-1.sql"));
  const GuardedServer server({database.flag()});
  const Caller owner = server.As(kApiKey);

  std::vector<std::string> games;
  auto listing = owner.Call<v1::ListGamesResponse>("ListGames", v1::ListGamesRequest()).value();
  for (const v1::Game& game : listing.games()) {
    games.push_back(game.game_id() + ": " + Text(game.rules()) + " / " + Text(game.status()));
  }
  EXPECT_THAT(
      games,
      ElementsAre(
          "seated: rows: 3 cols: 3 win_length: 3 turn_order: TURN_ORDER_PLAYER_ONE_FIRST / "
          "state: GAME_STATE_IN_PROGRESS next_player: 2 move_count: 1",
          "timeout: rows: 3 cols: 3 win_length: 3 turn_order: TURN_ORDER_PLAYER_ONE_FIRST "
          "clock { per_move { nanos: 100000000 } } / "
          "state: GAME_STATE_WON winner: 2 end_reason: END_REASON_TIMEOUT",
          "resigned: rows: 3 cols: 3 win_length: 3 turn_order: TURN_ORDER_PLAYER_TWO_FIRST "
          "clock { per_move { seconds: 30 } total { seconds: 300 } increment { seconds: 2 } "
          "start_delay { seconds: 600 } } / "
          "state: GAME_STATE_WON winner: 2 end_reason: END_REASON_RESIGNATION move_count: 1 "
          "time_left { seconds: 300 } time_left { seconds: 302 }",
          "draw: rows: 1 cols: 2 win_length: 2 turn_order: TURN_ORDER_ALTERNATE / "
          "state: GAME_STATE_DRAWN end_reason: END_REASON_BOARD_FULL move_count: 2",
          "line: rows: 2 cols: 5 win_length: 2 exact_length: true turn_order: TURN_ORDER_FREE / "
          "state: GAME_STATE_WON winner: 1 end_reason: END_REASON_LINE move_count: 5 "
          "winning_line { first { row: 1 col: 3 } last { row: 1 col: 4 } }"));

  const v1::GetGameResponse line = owner.Get("line").value();
  EXPECT_THAT(line.board(), ElementsAre("OOO..", "...XX"));
  EXPECT_EQ(line.game().labels().at("room"), "café");
  EXPECT_EQ(line.game().labels().at("odd"), std::string("a\0b\1", 4));

  EXPECT_THAT(server.As(kTokenOfO).Move(MoveOf("seated", 1, 1, 2, 2)), Succeeds());
  // The dump's last game, with key 6, was deleted.
  ASSERT_THAT(owner.Create("game_id: 'gone'"), Succeeds());
  EXPECT_EQ(database.Sql("SELECT game_key FROM tictactoe_games WHERE game_id = 'gone'"), "7\n");
}

TEST_P(StoredFormats, AMigratedGameTakesWhatIsNew) {
  const TestDatabase database(GetParam());
  database.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-1.sql"));
  const ServerProcess server({database.flag()});
  const Caller caller(server.address());
  EXPECT_EQ(database.Sql("SELECT DISTINCT format FROM tictactoe_games"), "1\n");
  EXPECT_EQ(caller.TakeBack("game_id: 'seated'").value().next_player(), 1);
  EXPECT_EQ(database.Sql("SELECT game_id FROM tictactoe_games WHERE format = 2"), "seated\n");
}

// A released replica serves exactly the games of format 1.
TEST_P(StoredFormats, AGamesFormatIsTheLowestThatExpressesIt) {
  const TestDatabase database(GetParam());
  const ServerProcess server({database.flag()});
  const Caller caller(server.address());
  const auto format_of = [&](const std::string& id) {
    return database.Sql("SELECT format FROM tictactoe_games WHERE game_id = '" + id + "'");
  };
  for (const std::string rule :
       {"gravity: true", "renju: true", "illegal_move_loses: true", "opening {}",
        "clock { total { seconds: 9 } outage_grace { seconds: 1 } }"}) {
    EXPECT_EQ(format_of(caller.Create("rules { " + rule + " }").value().game_id()), "2\n") << rule;
  }
  EXPECT_EQ(format_of(caller.Create("players: ['a', 'b']").value().game_id()), "2\n");
  for (const std::string id : {"resigned", "aborted", "undone"}) {
    ASSERT_THAT(caller.Create("game_id: '" + id + "' rules { clock { total { seconds: 600 } } }"),
                Succeeds());
    ASSERT_THAT(caller.Move(MoveOf(id, 0, 0, 1)), Succeeds());
    ASSERT_THAT(caller.TakeBack("count: 2 game_id: '" + id + "'"), IsRefused("CANNOT_TAKE_BACK"));
    EXPECT_EQ(format_of(id), "1\n");
  }
  ASSERT_THAT(caller.Resign("resigned", 1), Succeeds());
  ASSERT_THAT(caller.End("game_id: 'aborted' reason: END_REASON_ABORTED"), Succeeds());
  ASSERT_THAT(caller.TakeBack("game_id: 'undone'"), Succeeds());
  ASSERT_THAT(caller.Move(MoveOf("undone", 0, 0, 1)), Succeeds());
  EXPECT_EQ(format_of("resigned") + format_of("aborted") + format_of("undone"), "1\n2\n2\n");
}

TEST(Migration, LetsRunningReplicasThroughWhileItWaitsForALongQuery) {
  const TestDatabase database("postgresql");
  database.Sql(ReadFile(COMPAT_FOLDER "/postgresql-1.sql"));
  std::unique_ptr<Process> query = database.Hold("BEGIN; SELECT count(*) FROM tictactoe_games;");
  const Process server(
      {{BuiltProgram("tictactoe-server"), database.flag(), "--listen=127.0.0.1:0"}});
  ASSERT_TRUE(Eventually(
      [&] { return !database.Sql("SELECT 1 FROM pg_locks WHERE NOT granted").empty(); }));
  // As a replica of version 1 would write, with its limit on waiting.
  EXPECT_NO_THROW(
      database.Sql("SET lock_timeout = '3s'; UPDATE tictactoe_games SET activity_bound_us = 0"));
  query.reset();
  EXPECT_TRUE(Eventually([&] { return server.output().starts_with("listening"); }));
}

TEST(Restore, ABackupOfVersionOneOpensWholeOverNewerTables) {
  const TestDatabase database("postgresql");
  // Even the migration must work with these tables published.
  database.Sql("CREATE PUBLICATION everything FOR ALL TABLES");
  { const ServerProcess creates_tables({database.flag()}); }
  // The documented backup drops only the tables that it holds.
  database.Sql(
      "INSERT INTO tictactoe_deleted VALUES (1); DROP TABLE tictactoe_games, tictactoe_entries,"
      " tictactoe_labels, tictactoe_probe, tictactoe_schema;" +
      ReadFile(COMPAT_FOLDER "/postgresql-1.sql"));
  const ServerProcess server({database.flag()});
  EXPECT_THAT(Caller(server.address()).Get("line")->board(), ElementsAre("OOO..", "...XX"));
  EXPECT_EQ(database.Sql("TABLE tictactoe_schema; TABLE tictactoe_deleted"), "2\n");
}

}  // namespace
}  // namespace tictactoe::test
