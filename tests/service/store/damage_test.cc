// One game's fault is that game's alone.

#include <csignal>
#include <fstream>
#include <set>

#include "absl/strings/str_cat.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/guarded_server.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using Ids = std::set<std::string>;
using testing::ElementsAre;

class Damage : public testing::Test {
 protected:
  explicit Damage(const std::string& kind) : database_(kind) {}

  // Sends one call for each of the games g0, g1 and so on, all at once. Returns those that failed.
  template <typename Request>
  Ids CallAll(const std::string& method, int games, Request request) {
    std::vector<std::unique_ptr<Stream>> calls;
    for (int i = 0; i < games; ++i) {
      request.set_game_id(absl::StrCat("g", i));
      calls.push_back(caller_.Open(method, request));
    }
    Ids failed;
    for (int i = 0; i < games; ++i) {
      const absl::Status status = calls[i]->Finish();
      if (status.ok()) continue;
      EXPECT_THAT(status, IsRefused(absl::StrCat("STORE_UNAVAILABLE: game g", i, " is damaged")));
      failed.insert(absl::StrCat("g", i));
    }
    return failed;
  }

  absl::StatusOr<Ids> List(const std::string& filter = "") {
    const auto page = caller_.Call<v1::ListGamesResponse>(
        "ListGames", Proto<v1::ListGamesRequest>("page_size: 1000 " + filter));
    if (!page.ok()) return page.status();
    Ids ids;
    for (const v1::Game& game : page->games()) ids.insert(game.game_id());
    return ids;
  }

  absl::Status Delete(const std::string& id) {
    return caller_.Open("DeleteGame", Proto<v1::DeleteGameRequest>("game_id: '" + id + "'"))
        ->Finish();
  }

  // So that no game is in memory afterwards.
  void WhileStopped(const std::function<void()>& harm) {
    ASSERT_EQ(server_.Stop(SIGTERM), 0);
    harm();
    server_.Start();
    caller_ = Caller(server_.address());
  }

  void TearDown() override {
    EXPECT_THAT(server_.log(), testing::Not(testing::HasSubstr("store_down")));
  }

  TestDatabase database_;
  ServerProcess server_{{database_.flag()}};
  Caller caller_{server_.address()};
};

class DamagedRows : public Damage, public testing::WithParamInterface<std::string> {
 protected:
  DamagedRows() : Damage(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(, DamagedRows, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(DamagedRows, AreLeftOutOfListingsAndCanBeDeleted) {
  ASSERT_EQ(CallAll("CreateGame", 4, Proto<v1::CreateGameRequest>("labels { key: 'a' }")), Ids());
  ASSERT_EQ(CallAll("Move", 4, MoveOf("", 0, 0, 1)), Ids());
  const std::string key_of =
      " WHERE game_key = (SELECT game_key FROM tictactoe_games WHERE game_id = ";
  WhileStopped([&] {
    database_.Sql(
        "UPDATE tictactoe_games SET row_count = 0 WHERE game_id = 'g0';"
        "UPDATE tictactoe_entries SET number = 2" +
        key_of +
        "'g1');"
        "UPDATE tictactoe_entries SET row_index = 9" +
        key_of + "'g2')");
  });
  ASSERT_EQ(List().value_or(Ids()), Ids{"g3"});
  EXPECT_THAT(CallAll("GetGame", 4, v1::GetGameRequest()), ElementsAre("g0", "g1", "g2"));
  EXPECT_TRUE(
      Eventually([&] { return absl::StrContains(server_.log(), R"(damaged_game game="g2")"); }));
  for (const char* id : {"g0", "g1", "g2"}) {
    EXPECT_THAT(Delete(id), Succeeds());
    EXPECT_THAT(caller_.Get(id), IsRefused("GAME_NOT_FOUND"));
  }
  EXPECT_TRUE(Eventually([&] {
    return database_.Sql(
               "SELECT count(*) FROM tictactoe_entries; SELECT count(*) FROM tictactoe_labels") ==
           "1\n1\n";
  }));
}

TEST_P(DamagedRows, AreOnlyTheirOwnMovesRejectionInPlay) {
  ASSERT_EQ(CallAll("CreateGame", 2, v1::CreateGameRequest()), Ids());
  WhileStopped(
      [&] { database_.Sql("UPDATE tictactoe_games SET row_count = 0 WHERE game_id = 'g0'"); });
  const std::unique_ptr<Stream> play = caller_.Open("Play");
  for (const int number : {1, 2}) {
    v1::PlayRequest request;
    for (const char* id : {"g0", "g1"})
      *request.add_moves() = MoveOf(id, 0, number, number, number);
    v1::PlayResponse response;
    ASSERT_TRUE(play->Write(request) && play->Read(response)) << play->Finish();
    EXPECT_EQ(response.results(0).rejection().reason(), "STORE_UNAVAILABLE");
    EXPECT_EQ(response.results(1).status().move_count(), number);
  }
}

TEST_P(DamagedRows, IncludeOffersThatNoServerWouldHaveWritten) {
  const std::vector<std::string> offers = {
      "0,1,draw,unanswered",    "0,1,draw",           "00,1,draw,declined",
      "0,3,draw,declined",      "-1,1,draw,declined", "1,1,draw,declined",
      "0,1,take_back,accepted", "0,1,draw,accepted",  "0,1,draw,unanswered 0,2,draw,declined"};
  const int games = static_cast<int>(offers.size());
  ASSERT_EQ(CallAll("CreateGame", games, v1::CreateGameRequest()), Ids());
  WhileStopped([&] {
    for (int i = 0; i < games; ++i) {
      database_.Sql(absl::StrCat("UPDATE tictactoe_games SET offers = '", offers[i],
                                 "' WHERE game_id = 'g", i, "'"));
    }
  });
  EXPECT_THAT(CallAll("GetGame", games, v1::GetGameRequest()), testing::SizeIs(games - 1));
  EXPECT_EQ(caller_.Get("g0").value().game().status().offer().player(), 1);
}

TEST_P(DamagedRows, AreLeftOutOfTheFeedAndStandings) {
  ASSERT_EQ(CallAll("CreateGame", 3, Proto<v1::CreateGameRequest>("players: ['a', 'b']")), Ids());
  ASSERT_EQ(CallAll("Resign", 3, Proto<v1::ResignRequest>("player: 2")), Ids());
  database_.Sql("UPDATE tictactoe_games SET winner = 7 WHERE game_id = 'g0'");
  v1::WatchGamesResponse news;
  ASSERT_TRUE(caller_.Open("WatchGames", v1::WatchGamesRequest())->Read(news));
  EXPECT_EQ(news.games_size(), 2);
  EXPECT_EQ(caller_.Standings("").value(), "a 2-0-0, b 0-0-2");
}

TEST_P(DamagedRows, ARowThatDisagreesWithItsLogIsDamageOnceTheGameIsLoaded) {
  // Each harms the game g0, and the second statement mends it.
  const std::string last_entry = " WHERE game_key = 1 AND number = 3";
  const std::pair<std::string, std::string> harms[] = {
      {"UPDATE tictactoe_games SET winner = 2 WHERE game_key = 1",
       "UPDATE tictactoe_games SET winner = 1"},
      {"UPDATE tictactoe_entries SET row_index = 1" + last_entry,
       "UPDATE tictactoe_entries SET row_index = 0" + last_entry},
      {"UPDATE tictactoe_entries SET time_us = time_us + 1" + last_entry,
       "UPDATE tictactoe_entries SET time_us = time_us - 1" + last_entry},
      {"UPDATE tictactoe_entries SET game_key = 9" + last_entry,
       "UPDATE tictactoe_entries SET game_key = 1 WHERE game_key = 9"}};
  for (const std::string id : {"g0", "g1"}) {
    ASSERT_THAT(
        caller_.Create("game_id: '" + id + "' players: ['a', 'b'] rules { rows: 4 win_length: 2 }"),
        Succeeds());
    ASSERT_THAT(caller_.Play({MoveOf(id, 0, 2, 1), MoveOf(id, 3, 3, 2), MoveOf(id, 0, 1, 1)}),
                Succeeds());
  }
  for (const auto& statements : harms) {
    SCOPED_TRACE(statements.first);
    WhileStopped([&] { database_.Sql(statements.first); });
    EXPECT_THAT(
        caller_.Get("g0"),
        IsRefused(
            "STORE_UNAVAILABLE: game g0 is damaged in the store: its row disagrees with its log"));
    EXPECT_TRUE(
        Eventually([&] { return absl::StrContains(server_.log(), R"(damaged_game game="g0")"); }));
    EXPECT_EQ(List().value(), Ids{"g1"});
    EXPECT_EQ(caller_.Standings("").value(), "a 1-0-0, b 0-0-1");
    v1::WatchGamesResponse news;
    ASSERT_TRUE(caller_.Open("WatchGames", v1::WatchGamesRequest())->Read(news));
    EXPECT_EQ(news.games_size(), 1);

    database_.Sql(statements.second);
    EXPECT_EQ(caller_.Standings("").value(), "a 2-0-0, b 0-0-2");
    EXPECT_EQ(List().value(), (Ids{"g0", "g1"}));
  }
}

TEST_P(DamagedRows, HoldUpNoSoundGamesTimeoutAndAreSweptOnceMended) {
  const std::string clock = "rules { clock { per_move { seconds: 1000 } } }";
  ASSERT_EQ(CallAll("CreateGame", 600, Proto<v1::CreateGameRequest>(clock)), Ids());
  ASSERT_THAT(caller_.Create("game_id: 'sound' " + clock), Succeeds());
  WhileStopped([&] {
    database_.Sql(
        "UPDATE tictactoe_games SET create_time_us = 0, deadline_bound_us = game_key;"
        "UPDATE tictactoe_games SET row_count = 0 WHERE game_id <> 'sound'");
  });
  const auto timeouts = [&] { return database_.Sql("SELECT count(*) FROM tictactoe_entries"); };
  ASSERT_TRUE(Eventually([&] { return timeouts() == "1\n"; }));
  database_.Sql("UPDATE tictactoe_games SET row_count = 3");
  EXPECT_TRUE(Eventually([&] { return timeouts() == "601\n"; }));
}

TEST_P(DamagedRows, ABrokenConstraintFailsOnlyItsOwnGame) {
  ASSERT_THAT(caller_.Create("game_id: 'first'"), Succeeds());
  database_.Sql(
      "CREATE UNIQUE INDEX mine ON tictactoe_games (row_count) WHERE game_id IN ('first', 'g50')");
  EXPECT_EQ(CallAll("CreateGame", 100, v1::CreateGameRequest()), Ids{"g50"});

  database_.Sql("DROP INDEX mine");
  ASSERT_THAT(caller_.Create("game_id: 'g50'"), Succeeds());
  ASSERT_THAT(caller_.Move(MoveOf("first", 0, 0, 1)), Succeeds());
  const std::string key =
      database_.Sql("SELECT game_key FROM tictactoe_games WHERE game_id = 'g70'");
  database_.Sql("CREATE UNIQUE INDEX mine ON tictactoe_entries (number) WHERE game_key IN (1, " +
                key + ")");
  EXPECT_EQ(CallAll("Move", 100, MoveOf("", 0, 0, 1)), Ids{"g70"});
  EXPECT_EQ(database_.Sql("SELECT count(*) FROM tictactoe_entries"), "100\n");
}

TEST_P(DamagedRows, AMisnumberedEntryFailsAMoveRatherThanHaveItTriedForEver) {
  ASSERT_THAT(caller_.Create("game_id: 'g0'"), Succeeds());
  database_.Sql(
      "INSERT INTO tictactoe_entries VALUES (1, -1, 'move', 1, 0, 0, 1, NULL, NULL, NULL, NULL)");
  EXPECT_EQ(CallAll("Move", 1, MoveOf("", 0, 0, 1)), Ids{"g0"});
  EXPECT_EQ(Delete("g0"), absl::OkStatus());
}

class DamagedText : public Damage {
 protected:
  DamagedText() : Damage("sqlite") {}
};

TEST_F(DamagedText, SpoilsNoReply) {
  ASSERT_THAT(caller_.Create("game_id: 'g' players: ['a', 'b'] labels { key: 'k' }"), Succeeds());
  ASSERT_THAT(caller_.End("game_id: 'g' reason: END_REASON_AGREED_DRAW"), Succeeds());
  WhileStopped([&] {
    database_.Sql(
        "UPDATE tictactoe_games SET note = CAST(x'ff' AS TEXT), player_1 = CAST(x'ff' AS TEXT);"
        "UPDATE tictactoe_labels SET value = CAST(x'ff' AS TEXT)");
  });
  EXPECT_EQ(List().value(), Ids{"g"});
  EXPECT_EQ(caller_.Get("g")->game().status().note(), "\uFFFD");
  EXPECT_EQ(caller_.Standings("").value(), "b 0-1-0, \uFFFD 0-1-0");
}

// The parameter is the table, less its prefix.
class ZeroedPage : public Damage, public testing::WithParamInterface<std::string> {
 protected:
  ZeroedPage() : Damage("sqlite") {}
};

INSTANTIATE_TEST_SUITE_P(, ZeroedPage, testing::Values("entries", "games"), kNamedByParameter);

TEST_P(ZeroedPage, FailsOnlyTheGamesOnIt) {
  constexpr int kGames = 1000;
  ASSERT_EQ(CallAll("CreateGame", kGames,
                    Proto<v1::CreateGameRequest>("labels { key: 'a' } players: ['x', 'o']")),
            Ids());
  ASSERT_EQ(CallAll("Move", kGames, MoveOf("", 0, 0, 1)), Ids());
  size_t rows_on_page = 0;
  WhileStopped([&] {
    std::istringstream page(database_.Sql(
        "SELECT pgoffset || ' ' || pgsize || ' ' || ncell FROM dbstat WHERE name = 'tictactoe_" +
        GetParam() + "' AND pagetype = 'leaf' LIMIT 1 OFFSET 5"));
    std::streamoff offset = 0;
    size_t size = 0;
    page >> offset >> size >> rows_on_page;
    std::fstream(database_.file()).seekp(offset) << std::string(size, '\0');
  });
  EXPECT_GE(List().value_or(Ids()).size(), kGames - rows_on_page - 2);
  const Ids failed = CallAll("GetGame", kGames, v1::GetGameRequest());
  // A search for the rows of the game on either side may touch the page too.
  EXPECT_GE(failed.size(), rows_on_page);
  ASSERT_LE(failed.size(), rows_on_page + 2);
  EXPECT_EQ(List()->size(), kGames - failed.size());
  const std::unique_ptr<Stream> feed = caller_.Open("WatchGames", v1::WatchGamesRequest());
  size_t fed = 0;
  for (v1::WatchGamesResponse news; fed < kGames - failed.size(); fed += news.games_size())
    ASSERT_TRUE(feed->Read(news));
  EXPECT_THAT(caller_.Standings(""), Succeeds());
  // No condition of a search may read a row.
  EXPECT_EQ(List("state: GAME_STATE_IN_PROGRESS labels { key: 'a' } player: 'o'")->size(),
            kGames - failed.size());
  if (GetParam() == "games") return;
  for (const std::string& id : failed) EXPECT_THAT(Delete(id), Succeeds());
}

TEST(DamagedSeats, AreOnlyTheirOwnMovesRejectionInAPlayersBatch) {
  const TestDatabase database("sqlite");
  GuardedServer server({database.flag()});
  for (int game = 0; game < 30; ++game)
    ASSERT_THAT(server.As(kApiKey).Create(GameForEverySecret(absl::StrCat("g", game))), Succeeds());
  ASSERT_EQ(server.process.Stop(SIGTERM), 0);
  const std::string first_page = database.Sql(
      "SELECT pgoffset FROM dbstat WHERE name = 'tictactoe_games' AND pagetype = 'leaf' LIMIT 1");
  std::fstream(database.file()).seekp(std::stoi(first_page)) << std::string(100, '\0');
  server.process.Start();
  const auto response = server.As(kKeyOfAda).Play({MoveOf("g0", 0, 0, 1), MoveOf("g29", 0, 0, 1)});
  ASSERT_THAT(response, Succeeds());
  EXPECT_EQ(response->results(0).rejection().reason(), "STORE_UNAVAILABLE");
  EXPECT_EQ(response->results(1).status().move_count(), 1);
}

}  // namespace
}  // namespace tictactoe::test
