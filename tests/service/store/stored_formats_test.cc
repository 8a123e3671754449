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
