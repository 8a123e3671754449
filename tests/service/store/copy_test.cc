// `tictactoe-server copy`.

#include <sys/stat.h>

#include <csignal>
#include <filesystem>

#include "tests/support/guarded_server.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;

Command CopyCommand(const std::string& from, const std::string& to) {
  return {{BuiltProgram("tictactoe-server"), "copy", "--from", from, "--to", to}};
}

// What it prints, or its complaint.
std::string Copy(const TestDatabase& from, const TestDatabase& to) {
  const Finished run = RunToEnd(CopyCommand(from.location(), to.location()));
  return run.exit_status == 0 ? run.output : run.errors;
}

// Gives a feed cursor from half way through.
std::string PlayGamesOfEveryKind(const Caller& owner) {
  const std::string clock =
      "clock { total { seconds: 9000 } increment { seconds: 1 } outage_grace { seconds: 5 } }";
  const std::string opening = "opening { row: 7 col: 7 }";
  const std::vector<std::string> games = {
      GameForEverySecret("seated") + "rules {" + clock + "}",
      R"(game_id: 'odd' labels { key: 'a\000' value: '007\001é' } labels { key: '10' value: '' } players: ['1e3', 'o\'x'])",
      "game_id: 'drops' rules { rows: 6 cols: 7 win_length: 4 gravity: true }",
      "game_id: 'renju' rules { rows: 15 renju: true illegal_move_loses: true " + opening + "}",
      "game_id: 'long' rules { rows: 100 }",
      "game_id: 'line' rules { rows: 1 } bots { player: 2 level: BOT_LEVEL_RANDOM seed: -7 }",
      "game_id: 'deleted'"};
  for (const std::string& game : games) EXPECT_THAT(owner.Create(game), Succeeds()) << game;
  for (int number = 1; number <= 5000;) {
    std::vector<v1::MoveRequest> moves(1000);
    for (v1::MoveRequest& move : moves) move = DrawnGameMove("long", 100, number++);
    EXPECT_THAT(owner.Play(moves), Succeeds());
  }
  EXPECT_THAT(
      owner.Play({MoveOf("seated", 0, 0, 1), MoveOf("drops", 5, 3, 1), MoveOf("line", 0, 0, 1)}),
      Succeeds());
  v1::WatchGamesResponse news;
  EXPECT_TRUE(owner.Open("WatchGames", Proto<v1::WatchGamesRequest>("from_now: true"))->Read(news));
  EXPECT_THAT(owner.TakeBack("game_id: 'drops'"), Succeeds());
  EXPECT_THAT(owner.Offer("game_id: 'drops' player: 2 kind: OFFER_KIND_DRAW move_count: 2"),
              Succeeds());
  EXPECT_THAT(owner.Move(MoveOf("renju", 7, 7, 2)), Succeeds());
  EXPECT_THAT(owner.End("game_id: 'odd' reason: END_REASON_FORFEIT player: 1 note: '0.50'"),
              Succeeds());
  EXPECT_THAT(owner.Call<v1::DeleteGameResponse>(
                  "DeleteGame", Proto<v1::DeleteGameRequest>("game_id: 'deleted'")),
              Succeeds());
  return news.cursor();
}

std::string AllThatShows(const GuardedServer& server, const std::string& cursor) {
  const Caller owner = server.As(kApiKey);
  const auto listing =
      owner.Call<v1::ListGamesResponse>("ListGames", v1::ListGamesRequest()).value();
  std::string all = owner.Standings("").value();
  for (v1::Game game : listing.games()) {
    game.mutable_status()->clear_turn_deadline();  // A copy is an outage, and so moves it.
    all += Text(game);
    const std::vector<v1::PlayedMove> moves = owner.AllMoves(game.game_id()).value();
    for (const v1::PlayedMove& move : moves) all += move.SerializeAsString();
  }
  v1::WatchGamesRequest resume;
  resume.set_cursor(cursor);
  const std::unique_ptr<Stream> feed = owner.Open("WatchGames", resume);
  v1::WatchGamesResponse news;
  while (feed->Read(news) && news.games().empty()) continue;
  EXPECT_EQ(news.games_size(), 2);
  EXPECT_THAT(server.As(kTokenOfX).Resign("seated", 2), IsRefused("NOT_YOUR_SEAT"));
  EXPECT_THAT(server.As(kWatchToken).Get("seated"), Succeeds());
  return all + Text(news);
}

TEST(Copy, GamesOfEveryKindGoToPostgresAndBack) {
  const TestDatabase first("sqlite"), second("postgresql"), third("sqlite");
  std::string cursor, shown;
  {
    const GuardedServer server({first.flag()});
    cursor = PlayGamesOfEveryKind(server.As(kApiKey));
    shown = AllThatShows(server, cursor);
  }
  const std::string bytes = ReadFile(first.file());
  const Finished there = RunToEnd(CopyCommand(first.location(), second.location()));
  EXPECT_EQ(there.output, "copied 6 games\n");
  EXPECT_THAT(there.errors,
              testing::ContainsRegex(R"(event=copying done="5[0-9]+" total="5[0-9]+")"));
  EXPECT_TRUE(ReadFile(first.file()) == bytes);
  EXPECT_EQ(Copy(second, third), "copied 6 games\n");
  const std::string dump =
      ".dump tictactoe_games tictactoe_entries tictactoe_heartbeat tictactoe_outages";
  EXPECT_TRUE(third.Sql(dump) == first.Sql(dump));

  for (const TestDatabase* copy : {&second, &third}) {
    const GuardedServer server({copy->flag()});
    EXPECT_TRUE(AllThatShows(server, cursor) == shown);
    EXPECT_THAT(server.As(kTokenOfO).Move(MoveOf("seated", 1, 1, 2, 2)), Succeeds());
    ASSERT_THAT(server.As(kApiKey).Create("game_id: 'next'"), Succeeds());
    EXPECT_EQ(copy->Sql("SELECT game_key FROM tictactoe_games WHERE game_id = 'next'"), "8\n");
  }
}

// From the kind that is named to the other.
class CopyFrom : public testing::TestWithParam<std::string> {
 protected:
  CopyFrom() { source_.Sql(ReadFile(COMPAT_FOLDER "/" + GetParam() + "-1.sql")); }

  std::string SourceVersion() const {
    return source_.Sql(GetParam() == "sqlite" ? "PRAGMA user_version" : "TABLE tictactoe_schema");
  }

  const TestDatabase source_{GetParam()};
  const TestDatabase target_{GetParam() == "sqlite" ? "postgresql" : "sqlite"};
};

INSTANTIATE_TEST_SUITE_P(, CopyFrom, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(CopyFrom, AnOlderVersionLeavesItAsItIsEvenWithTheSidesSwapped) {
  { const ServerProcess makes_empty_tables({target_.flag()}); }
  EXPECT_THAT(Copy(target_, source_), HasSubstr("the target already holds games"));
  EXPECT_EQ(Copy(source_, target_), "copied 5 games\n");
  EXPECT_EQ(SourceVersion(), "1\n");
  const ServerProcess server({target_.flag()});
  EXPECT_THAT(Caller(server.address()).Get("line")->board(),
              testing::ElementsAre("OOO..", "...XX"));
}

TEST_P(CopyFrom, IsRefusedWhileAServerUsesEitherSide) {
  for (const TestDatabase* used : {&source_, &target_}) {
    const ServerProcess server({used->flag()});
    EXPECT_THAT(Copy(source_, target_),
                testing::ContainsRegex(used == &source_ ? "the source.*server.* is using"
                                                        : "the target.*server.* is using"));
    EXPECT_TRUE(Caller(server.address()).Healthy());
  }
}

TEST_P(CopyFrom, KilledHalfWayLeavesNoGameAndCanBeRunAgain) {
  source_.Sql(
      "INSERT INTO tictactoe_entries WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + "
      "1 FROM counted WHERE n < 100000)"
      " SELECT 6, n, 'move', 1, 0, 0, 0 FROM counted");
  Process copy(CopyCommand(source_.location(), target_.location()));
  ASSERT_TRUE(Eventually(
      [&] { return copy.errors().find("event=copying") != std::string::npos || !copy.Running(); }));
  copy.Signal(SIGKILL);
  ASSERT_EQ(copy.Wait(), 128 + SIGKILL) << copy.errors();
  {
    const ServerProcess server({target_.flag()});
    EXPECT_EQ(
        target_.Sql("SELECT count(*) FROM tictactoe_games; SELECT count(*) FROM tictactoe_entries"),
        "0\n0\n");
  }
  EXPECT_EQ(Copy(source_, target_), "copied 5 games\n");
}

TEST(Copy, SaysWhatIsWrongAndCommitsNothing) {
  const TestDatabase source("sqlite"), target("postgresql");
  EXPECT_THAT(Copy(source, target), HasSubstr("there is no such file"));
  EXPECT_FALSE(std::filesystem::exists(source.file()));
  EXPECT_THAT(Copy(target, source), HasSubstr("the source has no tictactoe tables"));
  EXPECT_THAT(RunToEnd(CopyCommand("memory", target.location())).errors,
              HasSubstr("must be sqlite:PATH"));

  source.Sql(ReadFile(COMPAT_FOLDER "/sqlite-1.sql") +
             "; UPDATE tictactoe_entries SET player = 'x'");
  EXPECT_THAT(
      Copy(source, target),
      testing::ContainsRegex(
          "the target, at tictactoe_entries with game_key 1 to [0-9]+: invalid input syntax"));
  EXPECT_EQ(target.Sql("SELECT count(*) FROM pg_tables WHERE tablename LIKE 'tictactoe%'"), "0\n");
}

TEST(SqliteFiles, ThatAreCreatedAreForTheirOwnerAloneAndOthersKeepTheirMode) {
  const auto mode = [](const std::string& path) {
    return static_cast<int>(std::filesystem::status(path).permissions());
  };
  const mode_t usual_mask = umask(022);
  const TestDatabase served("sqlite"), copied("sqlite");
  ServerProcess server({served.flag()});
  for (const char* suffix : {"", "-wal", "-shm"}) EXPECT_EQ(mode(served.file() + suffix), 0600);
  ASSERT_EQ(server.Stop(SIGTERM), 0);
  ASSERT_EQ(Copy(served, copied), "copied 0 games\n");
  EXPECT_EQ(mode(copied.file()), 0600);

  chmod(served.file().c_str(), 0640);
  server.Start();
  for (const char* suffix : {"", "-wal"}) EXPECT_EQ(mode(served.file() + suffix), 0640);
  umask(usual_mask);
}

}  // namespace
}  // namespace tictactoe::test
