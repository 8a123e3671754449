// What users stored with a released server opens, whole, in this one. Each new schema version adds
// its dumps to tests/compat and its number here.

#include <google/protobuf/util/time_util.h>

#include <csignal>

#include "absl/strings/str_join.h"
#include "tests/support/guarded_server.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using google::protobuf::util::TimeUtil;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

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

// The games in the dumps of version 2, newest first, as the server that stored them shows them.
// Each has its board, and lacks its times, which differ between the dumps.
constexpr const char* kGamesOfVersionTwo[] = {
    "game_id: 'aborted' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST } "
    "status { state: GAME_STATE_ABORTED end_reason: END_REASON_ABORTED move_count: 1 "
    R"(note: 'a\000b\001\303\251' } players: 'ada' players: 'cy' / ... ... ..X)",

    "game_id: 'forfeit' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST } "
    "status { state: GAME_STATE_WON winner: 2 end_reason: END_REASON_FORFEIT note: 'no show' } "
    "players: 'bob' players: 'ada' / ... ... ...",

    "game_id: 'dropped' rules { rows: 1 cols: 3 win_length: 3 turn_order: TURN_ORDER_ALTERNATE "
    "gravity: true illegal_move_loses: true } "
    "status { state: GAME_STATE_WON winner: 1 end_reason: END_REASON_ILLEGAL_MOVE move_count: 1 "
    "last_cell { col: 2 } note: 'COLUMN_FULL: col 2 is full' } / ..X",

    "game_id: 'playing' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST opening { row: 1 col: 1 } } "
    "status { state: GAME_STATE_IN_PROGRESS next_player: 1 move_count: 4 taken_back: 1 } "
    "labels { key: 'cup' value: 'autumn' } players: 'ada' players: 'bob' / ... .X. O..",

    "game_id: 'agreed' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST clock { total { seconds: 300 } "
    "increment { seconds: 2 } start_delay { seconds: 600 } outage_grace { seconds: 20 } } } "
    "status { state: GAME_STATE_DRAWN end_reason: END_REASON_AGREED_DRAW move_count: 4 "
    "time_left { seconds: 302 } time_left { seconds: 304 } note: 'dead position' taken_back: 1 } "
    "players: 'cy' players: 'ada' / ..O .X. ...",

    "game_id: 'renju' rules { rows: 5 cols: 6 win_length: 5 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST renju: true illegal_move_loses: true "
    "opening { col: 1 } opening { row: 4 col: 5 } } "
    "status { state: GAME_STATE_WON winner: 2 end_reason: END_REASON_ILLEGAL_MOVE move_count: 10 "
    "note: 'FORBIDDEN_MOVE: (0, 3) would make an overline, which renju forbids to player 1' } "
    "labels { key: 'cup' value: 'spring' } players: 'bob' players: 'cy' "
    "/ XXX.XX ...... ..O... ....O. OO...O",

    "game_id: 'gravity' rules { rows: 2 cols: 3 win_length: 2 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST gravity: true } "
    "status { state: GAME_STATE_WON winner: 1 end_reason: END_REASON_LINE move_count: 3 "
    "winning_line { first { row: 1 col: 1 } last { row: 1 col: 2 } } last_cell { row: 1 col: 2 } } "
    "labels { key: 'cup' value: 'spring' } players: 'ada' players: 'bob' / .O. .XX",

    "game_id: 'seated' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST } "
    "status { state: GAME_STATE_IN_PROGRESS next_player: 2 move_count: 1 } / X.. ... ...",

    "game_id: 'timeout' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_ONE_FIRST clock { per_move { nanos: 100000000 } } } "
    "status { state: GAME_STATE_WON winner: 2 end_reason: END_REASON_TIMEOUT } / ... ... ...",

    "game_id: 'resigned' rules { rows: 3 cols: 3 win_length: 3 "
    "turn_order: TURN_ORDER_PLAYER_TWO_FIRST clock { per_move { seconds: 30 } "
    "total { seconds: 300 } increment { seconds: 2 } start_delay { seconds: 600 } } } "
    "status { state: GAME_STATE_WON winner: 2 end_reason: END_REASON_RESIGNATION move_count: 1 "
    "time_left { seconds: 300 } time_left { seconds: 302 } } / ... .O. ...",

    "game_id: 'draw' rules { rows: 1 cols: 2 win_length: 2 turn_order: TURN_ORDER_ALTERNATE } "
    "status { state: GAME_STATE_DRAWN end_reason: END_REASON_BOARD_FULL move_count: 2 } / OX",

    "game_id: 'line' rules { rows: 2 cols: 5 win_length: 2 exact_length: true "
    "turn_order: TURN_ORDER_FREE } "
    "status { state: GAME_STATE_WON winner: 1 end_reason: END_REASON_LINE move_count: 5 "
    "winning_line { first { row: 1 col: 3 } last { row: 1 col: 4 } } } "
    R"(labels { key: 'odd' value: 'a\000b\001' } labels { key: 'room' value: 'caf\303\251' } )"
    "/ OOO.. ...XX"};

TEST_P(StoredFormats, VersionTwoOpensWhole) {
  const TestDatabase database(GetParam());
  database.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-2.sql"));
  const GuardedServer server({database.flag()});
  const Caller owner = server.As(kApiKey);

  std::vector<std::string> games;
  auto listing = owner.Call<v1::ListGamesResponse>("ListGames", v1::ListGamesRequest()).value();
  for (v1::Game& game : *listing.mutable_games()) {
    const v1::GetGameResponse loaded = owner.Get(game.game_id()).value();
    EXPECT_EQ(Text(loaded.game()), Text(game));
    game.clear_create_time();
    game.clear_end_time();
    games.push_back(Text(game) + " / " + absl::StrJoin(loaded.board(), " "));
    std::ranges::replace(games.back(), '"', '\'');
  }
  EXPECT_THAT(games, testing::ElementsAreArray(kGamesOfVersionTwo));
  EXPECT_EQ(owner.Standings("").value(), "ada 2-1-0, cy 1-1-0, bob 0-0-3");
  EXPECT_EQ(owner.Standings("labels { key: 'cup' value: 'spring' }").value(),
            "ada 1-0-0, cy 1-0-0, bob 0-0-2");

  // The two queries under Results in docs/storage.md.
  EXPECT_EQ(database.Sql("SELECT game_id, player_1, player_2, winner, end_reason FROM "
                         "tictactoe_games WHERE end_reason IS NOT NULL ORDER BY end_time_us"),
            "line|||1|line\ndraw|||0|board_full\nresigned|||2|resignation\ntimeout|||2|timeout\n"
            "gravity|ada|bob|1|line\nrenju|bob|cy|2|illegal_move\ndropped|||1|illegal_move\n"
            "agreed|cy|ada|0|agreed_draw\nforfeit|bob|ada|2|forfeit\naborted|ada|cy|0|aborted\n");
  EXPECT_EQ(
      database.Sql(
          "SELECT player, sum(CASE winner WHEN side THEN 1 WHEN 0 THEN 0.5 ELSE 0 END) AS points "
          "FROM (SELECT player_1 AS player, 1 AS side, winner, state FROM tictactoe_games "
          "UNION ALL SELECT player_2, 2, winner, state FROM tictactoe_games) AS sides "
          "WHERE player IS NOT NULL AND state IN ('won', 'drawn') "
          "GROUP BY player ORDER BY points DESC, player"),
      "ada|2.5\ncy|1.5\nbob|0\n");

  EXPECT_THAT(server.As(kWatchToken).Get("playing"), Succeeds());
  EXPECT_THAT(server.As(kTokenOfX).Move(MoveOf("playing", 0, 0, 1, 5)), Succeeds());
  EXPECT_THAT(server.As(kTokenOfO).Move(MoveOf("playing", 0, 1, 2, 6)), Succeeds());
  EXPECT_THAT(server.As(kKeyOfAda).Move(MoveOf("playing", 0, 2, 1, 7)), Succeeds());
  EXPECT_THAT(server.As(kTokenOfO).Move(MoveOf("seated", 1, 1, 2, 2)), Succeeds());
  // The dump's last game, with key 14, was deleted.
  ASSERT_THAT(owner.Create("game_id: 'gone'"), Succeeds());
  EXPECT_EQ(database.Sql("SELECT game_key FROM tictactoe_games WHERE game_id = 'gone'"), "15\n");
}

// How the game ended, and both players' microseconds left.
std::string TimeLeftIn(const v1::GameStatus& status) {
  return absl::StrCat(v1::EndReason_Name(status.end_reason()), " ",
                      TimeUtil::DurationToMicroseconds(status.time_left(0)), " ",
                      TimeUtil::DurationToMicroseconds(status.time_left(1)));
}

// What the servers that stored the timed games showed.
struct ReleasedTimes {
  const char* version;
  std::map<std::string, std::string> time_left;
  int64_t deadline_after_move_two_of_paused;
};

TEST_P(StoredFormats, TimedGamesKeepTheirTimeAndLoseNoneToTheUpgrade) {
  const ReleasedTimes releases[] = {{"1",
                                     {{"blitz", "END_REASON_LINE 62073002 61381574"},
                                      {"paused", "END_REASON_UNSPECIFIED 603685465 601580915"},
                                      {"flagged", "END_REASON_TIMEOUT 4685331 4000000"}},
                                     1798583130094780},
                                    {"2",
                                     {{"blitz", "END_REASON_LINE 62069565 61363676"},
                                      {"paused", "END_REASON_UNSPECIFIED 603693101 601379196"},
                                      {"flagged", "END_REASON_TIMEOUT 4689467 4000000"},
                                      {"graced", "END_REASON_RESIGNATION 1594042 1742140"}},
                                     1798583136394554}};
  for (const auto& [version, time_left, first_deadline] : releases) {
    const TestDatabase database(GetParam());
    database.Sql(ReadFile(absl::StrCat(COMPAT_FOLDER "/", GetParam(), "-", version, ".sql")));
    database.Sql(ReadFile(absl::StrCat(COMPAT_FOLDER "/timed-games-", version, ".sql")));
    const auto before_upgrade = TimeUtil::GetCurrentTime();
    ServerProcess server({database.flag()});
    const Caller caller(server.address());
    for (const auto& [id, shown] : time_left)
      EXPECT_EQ(TimeLeftIn(caller.Get(id).value().game().status()), shown) << version << " " << id;

    const v1::Game paused = caller.Get("paused").value().game();
    EXPECT_FALSE(paused.rules().clock().has_outage_grace());
    // It has the default grace, and then the whole of its 30 s a move.
    EXPECT_GE(paused.status().turn_deadline().seconds(), before_upgrade.seconds() + 60);
    const v1::GameStatus retried = caller.Move(MoveOf("paused", 1, 1, 2, 2)).value();
    EXPECT_EQ(TimeUtil::TimestampToMicroseconds(retried.turn_deadline()), first_deadline);

    // Its log now has entries of both kinds.
    const auto moved = caller.Move(MoveOf("paused", 0, 1, paused.status().next_player())).value();
    ASSERT_EQ(server.Stop(SIGTERM), 0);
    server.Start();
    EXPECT_EQ(TimeLeftIn(Caller(server.address()).Get("paused").value().game().status()),
              TimeLeftIn(moved));
  }
}

// What WatchGames gave two readers while the dumps of version 2 were being made.
struct ReleasedCursors {
  std::string from_the_beginning;  // Just before the game "dropped" was created.
  std::string from_now;            // Just after it ended.
};

ReleasedCursors CursorsInto(const std::string& store) {
  if (store == "sqlite")
    return {"07f594bc1798568339925770-0", "18d174b31798568339980078-1798568339985914"};
  return {"b03f43731798568341666793-0", "16d58a1d1798568341739125-1798568341750530"};
}

std::unique_ptr<Stream> OpenFeed(const Caller& caller, const std::string& cursor) {
  return caller.Open("WatchGames", Proto<v1::WatchGamesRequest>("cursor: '" + cursor + "'"));
}

// Ends the game "playing", and gives the ids of the endings that the feed sends before that one.
// Each must be as GetGame has it.
std::vector<std::string> EndingsSoFar(const Caller& caller, Stream& feed) {
  EXPECT_THAT(caller.Resign("playing", 1), Succeeds());
  std::vector<std::string> ids;
  for (v1::WatchGamesResponse news; feed.Read(news);) {
    for (const v1::Game& game : news.games()) {
      if (!game.has_end_time()) continue;
      if (game.game_id() == "playing") return ids;
      EXPECT_EQ(Text(game), Text(caller.Get(game.game_id()).value().game()));
      ids.push_back(game.game_id());
    }
  }
  ADD_FAILURE() << "the feed ended: " << feed.Finish();
  return ids;
}

TEST_P(StoredFormats, ReleasedCursorsResume) {
  const TestDatabase database(GetParam());
  database.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-2.sql"));
  const ServerProcess server({database.flag()});
  const Caller caller(server.address(), kTokenOfX);
  const ReleasedCursors cursors = CursorsInto(GetParam());
  EXPECT_THAT(EndingsSoFar(caller, *OpenFeed(caller, cursors.from_the_beginning)),
              ElementsAre("dropped", "agreed", "forfeit", "aborted"));
  EXPECT_THAT(EndingsSoFar(caller, *OpenFeed(caller, cursors.from_now)),
              ElementsAre("agreed", "forfeit", "aborted"));
}

TEST_P(StoredFormats, ABackfillThatWasUnderWayIsFinished) {
  const TestDatabase database(GetParam());
  database.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-2.sql"));
  const auto results = [&] {
    return database.Sql(
        "SELECT end_reason, end_time_us, winner, move_count, taken_back, winning_line, last_cell, "
        "time_left_1_us, time_left_2_us FROM tictactoe_games ORDER BY game_key");
  };
  const std::string filled_in = results();
  // "resigned" is as if it was placed in progress, and a replica of version 1 then ended it.
  database.Sql(
      "UPDATE tictactoe_games SET end_reason = NULL, end_time_us = NULL, winner = NULL, "
      "move_count = NULL, taken_back = NULL, winning_line = NULL, last_cell = NULL, "
      "time_left_1_us = NULL, time_left_2_us = NULL WHERE game_id IN ('line', 'resigned');"
      "UPDATE tictactoe_games SET feed_position = NULL WHERE game_id = 'line'");

  const ServerProcess server({database.flag()});
  const Caller caller(server.address(), kTokenOfX);
  const std::unique_ptr<Stream> fresh = OpenFeed(caller, "");
  const std::unique_ptr<Stream> resumed =
      OpenFeed(caller, CursorsInto(GetParam()).from_the_beginning);
  EXPECT_EQ(results(), filled_in);
  EXPECT_THAT(EndingsSoFar(caller, *fresh),
              UnorderedElementsAre("line", "draw", "resigned", "timeout", "gravity", "renju",
                                   "dropped", "agreed", "forfeit", "aborted"));
  EXPECT_THAT(EndingsSoFar(caller, *resumed),
              UnorderedElementsAre("line", "resigned", "dropped", "agreed", "forfeit", "aborted"));
}

TEST_P(StoredFormats, AMigratedGameTakesWhatIsNew) {
  const TestDatabase database(GetParam());
  database.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-1.sql"));
  const ServerProcess server({database.flag()});
  const Caller x(server.address(), kTokenOfX), o(server.address(), kTokenOfO);
  // Its tokens guard it, though this server is open.
  EXPECT_THAT(x.TakeBack("game_id: 'seated'"), IsRefused("NOT_YOUR_SEAT"));
  const std::string undo = "game_id: 'seated' kind: OFFER_KIND_TAKE_BACK move_count: 1 ";
  ASSERT_THAT(x.Offer(undo + "player: 1"), Succeeds());
  EXPECT_EQ(o.Answer(undo + "player: 2 accept: true").value().next_player(), 1);
}

TEST(Restore, AnOldBackupOpensWholeOverNewerTables) {
  // The documented backup drops only the tables that it holds.
  for (const auto& [version, more_tables] :
       {std::pair{"1", ""}, {"2", ", tictactoe_deleted, tictactoe_feed"}}) {
    const TestDatabase database("postgresql");
    // Even the migration must work with these tables published.
    database.Sql("CREATE PUBLICATION everything FOR ALL TABLES");
    { const ServerProcess creates_tables({database.flag()}); }
    database.Sql(absl::StrCat(
        "INSERT INTO tictactoe_deleted VALUES (1); DROP TABLE tictactoe_games, tictactoe_entries,"
        " tictactoe_labels, tictactoe_probe, tictactoe_schema",
        more_tables, ";", ReadFile(absl::StrCat(COMPAT_FOLDER "/postgresql-", version, ".sql"))));
    const ServerProcess server({database.flag()});
    EXPECT_THAT(Caller(server.address()).Get("line")->board(), ElementsAre("OOO..", "...XX"));
    EXPECT_EQ(database.Sql("TABLE tictactoe_schema; TABLE tictactoe_deleted"), "3\n");
  }
}

}  // namespace
}  // namespace tictactoe::test
