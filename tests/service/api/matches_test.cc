#include <csignal>
#include <set>
#include <thread>

#include "tests/support/caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

absl::StatusOr<v1::ListGamesResponse> List(const Caller& caller, const std::string& request) {
  return caller.Call<v1::ListGamesResponse>("ListGames", Proto<v1::ListGamesRequest>(request));
}

std::vector<std::string> ListedIds(const Caller& caller, const std::string& request) {
  std::vector<std::string> ids;
  std::string token;
  do {
    const auto page = List(caller, request + " page_token: '" + token + "'").value();
    EXPECT_LE(page.ByteSizeLong(), 2U << 20);
    for (const v1::Game& game : page.games()) ids.push_back(game.game_id());
    token = page.next_page_token();
  } while (!token.empty());
  return ids;
}

absl::Status Delete(const Caller& caller, const std::string& id) {
  const auto request = Proto<v1::DeleteGameRequest>("game_id: '" + id + "'");
  return caller.Call<v1::DeleteGameResponse>("DeleteGame", request).status();
}

absl::StatusOr<std::string> Suggest(const Caller& caller, const std::string& request) {
  const auto response =
      caller.Call<v1::SuggestMoveResponse>("SuggestMove", Proto<v1::SuggestMoveRequest>(request));
  if (!response.ok()) return response.status();
  return Text(response->cell());
}

// With PostgreSQL, `other_` talks to a second replica.
class Matches : public testing::TestWithParam<std::string> {
 protected:
  TestDatabase database_{GetParam()};
  ServerProcess server_{{database_.flag()}};
  std::unique_ptr<ServerProcess> replica_ =
      GetParam() == "postgresql" ? std::make_unique<ServerProcess>(std::vector{database_.flag()})
                                 : nullptr;
  Caller caller_{server_.address()};
  Caller other_{replica_ ? replica_->address() : server_.address()};
};

INSTANTIATE_TEST_SUITE_P(, Matches, testing::ValuesIn(kAllStores), kNamedByParameter);

TEST_P(Matches, ListingFollowsStatesAndLabels) {
  const std::string room = " labels { key: 'room' value: '1' }";
  for (const std::string id : {"a", "b", "c"}) {
    ASSERT_THAT(caller_.Create("game_id: '" + id + "'" + (id == "b" ? "" : room)), Succeeds());
  }
  ASSERT_THAT(other_.Get("a"), Succeeds());
  ASSERT_THAT(caller_.Resign("a", 1), Succeeds());
  EXPECT_THAT(ListedIds(other_, "page_size: 2"), ElementsAre("c", "b", "a"));
  EXPECT_THAT(ListedIds(other_, "state: GAME_STATE_IN_PROGRESS" + room), ElementsAre("c"));
  EXPECT_EQ(Text(List(other_, "state: GAME_STATE_WON")->games(0)), Text(caller_.Get("a")->game()));

  const std::string token = List(caller_, "page_size: 1")->next_page_token();
  EXPECT_THAT(List(caller_, "page_token: '" + token + "'" + room), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(List(caller_, "state: 9"), IsRefused("INVALID_REQUEST"));
}

TEST_P(Matches, PlayersShowInGamesListingsTheFeedAndStandings) {
  const std::string request = "game_id: 'g' players: ['ada', 'bob']";
  const std::unique_ptr<Stream> feed =
      other_.Open("WatchGames", Proto<v1::WatchGamesRequest>("player: 'bob'"));
  v1::WatchGamesResponse news;
  ASSERT_TRUE(feed->Read(news));
  ASSERT_THAT(caller_.Create("game_id: 'other' players: ['ada', 'cy']"), Succeeds());
  const v1::Game game = caller_.Create(request).value();
  EXPECT_EQ(game.rules().turn_order(), v1::TURN_ORDER_PLAYER_ONE_FIRST);
  EXPECT_THAT(game.players(), ElementsAre("ada", "bob"));
  EXPECT_FALSE(game.has_end_time());
  EXPECT_THAT(other_.Create(request), Succeeds());
  EXPECT_THAT(other_.Create("game_id: 'g' players: ['bob', 'ada']"), IsRefused("GAME_ID_TAKEN"));
  ASSERT_TRUE(feed->Read(news));
  EXPECT_EQ(Text(news.games(0)), Text(game));

  ASSERT_THAT(caller_.Resign("g", 1), Succeeds());
  ASSERT_TRUE(feed->Read(news));
  EXPECT_TRUE(news.games(0).has_end_time());
  EXPECT_EQ(Text(news.games(0)), Text(caller_.Get("g")->game()));
  EXPECT_THAT(ListedIds(other_, "page_size: 1 player: 'ada'"), ElementsAre("g", "other"));
  EXPECT_THAT(ListedIds(other_, "player: 'ada' state: GAME_STATE_WON"), ElementsAre("g"));
  EXPECT_EQ(other_.Standings("").value(), "bob 1-0-0, ada 0-0-1");
}

TEST(ManyGames, MalformedRequestsAreRefused) {
  const ServerProcess server;
  const Caller caller(server.address());
  const std::string too_long = "'" + std::string(65, 'n') + "'";
  for (const std::string& players : std::vector<std::string>{
           "['a']", "['a', 'a']", "['a', '']", "['a', 'b', 'c']", "['a', " + too_long + "]"}) {
    EXPECT_THAT(caller.Create("players: " + players), IsRefused("INVALID_REQUEST")) << players;
  }
  EXPECT_THAT(List(caller, "player: " + too_long), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(caller.Standings("limit: -1"), IsRefused("INVALID_REQUEST"));
  v1::WatchGamesResponse news;
  ASSERT_TRUE(caller.Open("WatchGames", v1::WatchGamesRequest())->Read(news));
  for (const std::string& cursor :
       {std::string("1"), news.cursor() + "1", news.cursor().substr(1)}) {
    EXPECT_THAT(caller.Open("WatchGames", Proto<v1::WatchGamesRequest>("cursor: '" + cursor + "'"))
                    ->Finish(),
                IsRefused("INVALID_REQUEST: cursor"));
  }
}

TEST_P(Matches, DeletingEndsWatchesAndFreesTheId) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  ASSERT_THAT(caller_.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  const std::unique_ptr<Stream> watch = other_.Watch("g");
  v1::WatchGameResponse news;
  ASSERT_TRUE(watch->Read(news));
  ASSERT_THAT(Delete(caller_, "g"), Succeeds());
  EXPECT_THAT(Delete(caller_, "g"), IsRefused("GAME_NOT_FOUND"));
  ASSERT_THAT(caller_.Create("game_id: 'g' rules { rows: 2 }"), Succeeds());
  EXPECT_EQ(other_.Move(MoveOf("g", 0, 0, 2))->move_count(), 1);
  EXPECT_THAT(watch->Finish(), IsRefused("GAME_NOT_FOUND"));
  EXPECT_THAT(caller_.Get("g")->board(), ElementsAre("O.", ".."));
}

TEST_P(Matches, AWatchEndsWithTheTimeout) {
  const v1::Game game =
      caller_.Create("game_id: 'g' rules { clock { total { nanos: 300000000 } } }").value();
  EXPECT_EQ(game.rules().turn_order(), v1::TURN_ORDER_PLAYER_ONE_FIRST);
  EXPECT_TRUE(game.status().has_turn_deadline());
  const std::unique_ptr<Stream> watch = other_.Watch("g");
  v1::WatchGameResponse news;
  while (watch->Read(news)) {
  }
  EXPECT_THAT(watch->Finish(), Succeeds());
  EXPECT_EQ(Text(news.status()),
            "state: GAME_STATE_WON winner: 2 end_reason: END_REASON_TIMEOUT time_left { } "
            "time_left { nanos: 300000000 }");
}

TEST(Expiry, EndsTheWatchesOfAnIdleGame) {
  const ServerProcess server({"--store=memory", "--expire-after=200ms"});
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  EXPECT_THAT(caller.Watch("g")->Finish(), IsRefused("GAME_NOT_FOUND"));
}

TEST(Listing, APageOfLargeGamesIsCutToFitAReply) {
  const ServerProcess server;
  const Caller caller(server.address());
  std::string labels;
  for (int i = 0; i < 16; ++i) {
    labels += "labels { key: '" + std::to_string(i) + "' value: '" + std::string(256, 'v') + "' }";
  }
  for (int i = 0; i < 600; ++i) ASSERT_THAT(caller.Create(labels), Succeeds());
  const std::vector<std::string> ids = ListedIds(caller, "page_size: 1000");
  EXPECT_EQ(ids.size(), 600U);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 600U);
}

TEST(Bot, SuggestsForThePlayerOnTurnAndPlaysNothing) {
  const ServerProcess server;
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  ASSERT_THAT(caller.Play({MoveOf("g", 0, 0, 1), MoveOf("g", 1, 1, 2), MoveOf("g", 0, 1, 1)}),
              Succeeds());
  EXPECT_EQ(Suggest(caller, "game_id: 'g'").value(), "col: 2");
  EXPECT_EQ(caller.Get("g")->game().status().move_count(), 3);
  EXPECT_THAT(Suggest(caller, "game_id: 'g' player: 1"), IsRefused("NOT_YOUR_TURN"));
  EXPECT_THAT(Suggest(caller, "game_id: 'g' player: 3"), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(Suggest(caller, "game_id: 'g' level: 9"), IsRefused("INVALID_REQUEST"));
  ASSERT_THAT(caller.Resign("g", 2), Succeeds());
  EXPECT_THAT(Suggest(caller, "game_id: 'g'"), IsRefused("GAME_OVER"));
}

TEST(Bot, BestSaysWhatItHasProvedAndPlaysASeatAsItHints) {
  const ServerProcess server;
  const Caller caller(server.address());
  const std::string rules = "rules { rows: 6 cols: 7 win_length: 4 gravity: true } ";
  ASSERT_THAT(caller.Create(rules + "game_id: 'g'"), Succeeds());
  const auto hint = [&](const std::string& level) {
    const auto request = Proto<v1::SuggestMoveRequest>("game_id: 'g' seed: 5 " + level);
    return caller.Call<v1::SuggestMoveResponse>("SuggestMove", request).value();
  };
  EXPECT_EQ(hint("level: BOT_LEVEL_MEDIUM").outcome(), v1::OUTCOME_UNSPECIFIED);

  ASSERT_THAT(caller.Create(rules + "game_id: 'seats' bots { player: 1 seed: 5 }"), Succeeds());
  const auto wait = Proto<v1::AwaitTurnRequest>("game_id: 'seats' player: 2");
  for (const int reply : {3, 3, 2, 4}) {
    const v1::SuggestMoveResponse best = hint("");
    EXPECT_EQ(best.outcome(), v1::OUTCOME_WIN);
    ASSERT_THAT(caller.Move(MoveOf("g", best.cell().row(), best.cell().col(), 1)), Succeeds());
    EXPECT_EQ(hint("").outcome(), v1::OUTCOME_LOSS);

    const auto turn = caller.Call<v1::AwaitTurnResponse>("AwaitTurn", wait).value();
    ASSERT_THAT(turn.board(), testing::ElementsAreArray(caller.Get("g")->board()));
    int row = 5;
    while (turn.board(row)[reply] != '.') --row;
    ASSERT_THAT(caller.Play({MoveOf("g", row, reply, 2), MoveOf("seats", row, reply, 2)}),
                Succeeds());
  }
}

TEST(Bot, ASaturatedPoolRefusesSearchesAndHoldsUpNoMoveOrQuickHint) {
  ServerProcess server({"--store=memory", "--threads=1"});
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g' rules { rows: 16 win_length: 5 }"), Succeeds());
  ASSERT_THAT(caller.Play({MoveOf("g", 7, 7, 1), MoveOf("g", 8, 8, 2), MoveOf("g", 7, 9, 1)}),
              Succeeds());
  ASSERT_THAT(caller.Create("game_id: 'other' rules { rows: 16 }"), Succeeds());
  std::vector<std::unique_ptr<Stream>> searches;
  for (int i = 0; i < 150; ++i) {
    searches.push_back(caller.Open("SuggestMove", Proto<v1::SuggestMoveRequest>("game_id: 'g'")));
  }
  for (int i = 1; i <= 50; ++i) ASSERT_THAT(caller.Move(DrawnGameMove("other", 16, i)), Succeeds());
  ASSERT_THAT(caller.Move(MoveOf("g", 0, 0, 2)), Succeeds());
  ASSERT_THAT(Suggest(caller, "game_id: 'g' level: BOT_LEVEL_EASY"), Succeeds());

  // Searches that are still waiting show that those calls didn't wait for them.
  std::jthread stopper([&] { EXPECT_EQ(server.Stop(SIGTERM), 0); });
  std::vector<std::string> ends;
  for (const auto& search : searches) ends.emplace_back(search->Finish().message());
  EXPECT_THAT(ends, testing::Contains(StartsWith("OVERLOADED")));
  EXPECT_THAT(ends, testing::Contains(StartsWith("SHUTTING_DOWN")));
}

}  // namespace
}  // namespace tictactoe::test
