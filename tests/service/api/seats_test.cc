// Bots, offers and AwaitTurn, as a caller sees them.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kEasyO[] = "game_id: 'g' bots { player: 2 level: BOT_LEVEL_EASY } ";

std::unique_ptr<Stream> StartAwaitTurn(const Caller& caller, const std::string& request) {
  return caller.Open("AwaitTurn", Proto<v1::AwaitTurnRequest>("game_id: 'g' " + request));
}

v1::AwaitTurnResponse TurnFrom(const std::unique_ptr<Stream>& call) {
  v1::AwaitTurnResponse response;
  EXPECT_TRUE(call->Read(response));
  EXPECT_THAT(call->Finish(), Succeeds());
  return response;
}

v1::GameStatus AwaitTurnOf(const Caller& caller, int player) {
  return TurnFrom(StartAwaitTurn(caller, absl::StrCat("player: ", player))).game().status();
}

// Rules, as text, for a game of renju that opens with these marks.
std::string RenjuFrom(int rows, int cols, const std::vector<std::string>& drawing) {
  std::vector<std::string> cells[2];
  for (size_t row = 0; row < drawing.size(); ++row) {
    for (size_t col = 0; col < drawing[row].size(); ++col) {
      if (drawing[row][col] == '.') continue;
      cells[drawing[row][col] == 'O'].push_back(absl::StrCat("{ row: ", row, " col: ", col, " }"));
    }
  }
  std::string rules = absl::StrCat("rules { renju: true rows: ", rows, " cols: ", cols);
  for (size_t i = 0; i < cells[0].size(); ++i)
    absl::StrAppend(&rules, " opening ", cells[0][i], " opening ", cells[1].at(i));
  return rules + " } ";
}

class OpenServer : public testing::Test {
 protected:
  ServerProcess server_;
  Caller caller_{server_.address()};
};

using Bots = OpenServer;
using Offers = OpenServer;

TEST_F(Bots, CreatingChecksThem) {
  for (const char* bad : {"bots { player: 3 }", "bots {}", "bots { player: 1 } bots { player: 1 }",
                          "bots { player: 1 level: 9 }",
                          "bots { player: 1 } rules { turn_order: TURN_ORDER_ALTERNATE }",
                          "bots { player: 1 } rules { turn_order: TURN_ORDER_FREE }",
                          "bots { player: 1 } bots { player: 2 } rules { rows: 101 cols: 100 }"}) {
    EXPECT_THAT(caller_.Create(bad), IsRefused("INVALID_RULES")) << bad;
  }
  EXPECT_THAT(caller_.Create(SeatedGame("h") + "bots { player: 2 }"),
              IsRefused("INVALID_REQUEST: player 2 is a bot"));
  EXPECT_THAT(caller_.Create(SeatedGame("h", "", "") + "bots { player: 2 }"),
              IsRefused("INVALID_REQUEST"));

  const v1::Game game =
      caller_.Create("game_id: 'g' bots { player: 2 seed: 0 } bots { player: 1 }").value();
  EXPECT_EQ(game.rules().turn_order(), v1::TURN_ORDER_PLAYER_ONE_FIRST);
  ASSERT_EQ(game.bots_size(), 2);
  EXPECT_EQ(Text(game.bots(0)), Text(Proto<v1::Bot>("player: 1 level: BOT_LEVEL_BEST")));
  EXPECT_EQ(Text(game.bots(1)), Text(Proto<v1::Bot>("player: 2 level: BOT_LEVEL_BEST seed: 0")));
  EXPECT_THAT(
      caller_.Create(SeatedGame("g", "", "") + "bots { player: 1 } bots { player: 2 seed: 0 }"),
      Succeeds());
  EXPECT_THAT(caller_.Create("game_id: 'g' bots { player: 1 } bots { player: 2 }"),
              IsRefused("GAME_ID_TAKEN: game g exists with other bots"));
}

TEST_F(Bots, NobodyActsForOneButTheGameCanBeRunAsUsual) {
  ASSERT_THAT(caller_.Create(kEasyO), Succeeds());
  const auto is_refused = IsRefused("NOT_YOUR_SEAT: player 2 is a bot");
  EXPECT_THAT(caller_.Move(MoveOf("g", 9, 9, 2, /*number=*/7)), is_refused);
  EXPECT_EQ(caller_.Play({MoveOf("g", 0, 0, 2)})->results(0).rejection().reason(), "NOT_YOUR_SEAT");
  EXPECT_THAT(caller_.Resign("g", 2), is_refused);
  EXPECT_THAT(caller_.Offer("game_id: 'g' player: 2 kind: OFFER_KIND_DRAW"), is_refused);
  EXPECT_THAT(caller_.Answer("game_id: 'g' player: 2 kind: OFFER_KIND_DRAW"), is_refused);

  ASSERT_THAT(caller_.Move(MoveOf("g", 1, 1, 1)), Succeeds());
  EXPECT_EQ(AwaitTurnOf(caller_, 1).move_count(), 2);
  ASSERT_THAT(caller_.TakeBack("game_id: 'g'"), Succeeds());
  EXPECT_EQ(AwaitTurnOf(caller_, 1).move_count(), 4);
  EXPECT_EQ(caller_.End("game_id: 'g' reason: END_REASON_FORFEIT player: 2").value().winner(), 1);
}

TEST_F(Bots, OneDeclinesADrawAndUndoesOnlyInAGameThatCannotCount) {
  ASSERT_THAT(caller_.Create(kEasyO), Succeeds());
  const std::string undo = "game_id: 'g' player: 1 kind: OFFER_KIND_TAKE_BACK ";
  EXPECT_THAT(caller_.Offer(undo), IsRefused("CANNOT_TAKE_BACK: player 1 has no move"));
  ASSERT_THAT(caller_.Move(MoveOf("g", 1, 1, 1)), Succeeds());
  const v1::GameStatus before = AwaitTurnOf(caller_, 1);
  EXPECT_EQ(
      Text(caller_.Offer("game_id: 'g' player: 1 kind: OFFER_KIND_DRAW move_count: 2").value()),
      Text(before));
  const v1::GameStatus undone = caller_.Offer(undo + "move_count: 2").value();
  EXPECT_EQ(undone.taken_back(), 2);
  ASSERT_THAT(caller_.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_EQ(Text(caller_.Offer(undo + "move_count: 2").value()), Text(undone));

  ASSERT_THAT(caller_.Open("DeleteGame", Proto<v1::DeleteGameRequest>("game_id: 'g'"))->Finish(),
              Succeeds());
  ASSERT_THAT(caller_.Create(std::string(kEasyO) + "players: ['ada', 'house']"), Succeeds());
  ASSERT_THAT(caller_.Move(MoveOf("g", 1, 1, 1)), Succeeds());
  ASSERT_EQ(AwaitTurnOf(caller_, 1).move_count(), 2);
  EXPECT_EQ(Text(caller_.Offer(undo + "move_count: 2").value()), Text(before));
}

TEST_F(Bots, OneWithNoLegalMoveResigns) {
  ASSERT_THAT(
      caller_.Create("game_id: 'g' bots { player: 1 } " +
                     RenjuFrom(5, 7, {"XXX.XXO", "XOXOOXX", "OXXXXOO", "OXOXOOO", "OOXOXOO"})),
      Succeeds());
  const v1::GameStatus end = AwaitTurnOf(caller_, 2);
  EXPECT_EQ(end.end_reason(), v1::END_REASON_RESIGNATION);
  EXPECT_EQ(end.winner(), 2);
}

TEST_F(Offers, RequestsAreChecked) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  for (const std::string bad : {"player: 1", "kind: OFFER_KIND_DRAW", "player: 1 kind: 7",
                                "player: 1 kind: OFFER_KIND_DRAW move_count: -1"}) {
    EXPECT_THAT(caller_.Offer("game_id: 'g' " + bad), IsRefused("INVALID_REQUEST")) << bad;
    EXPECT_THAT(caller_.Answer("game_id: 'g' " + bad), IsRefused("INVALID_REQUEST")) << bad;
  }
  EXPECT_THAT(caller_.Offer("game_id: 'absent' player: 1 kind: OFFER_KIND_DRAW"),
              IsRefused("GAME_NOT_FOUND"));
  EXPECT_THAT(StartAwaitTurn(caller_, "")->Finish(), IsRefused("INVALID_REQUEST"));
}

TEST_F(OpenServer, RenjusForbiddenCellsAreGivenOnBlacksTurn) {
  ASSERT_THAT(caller_.Create("game_id: 'g' " +
                             RenjuFrom(15, 15, {"O.O.O.O", "", "", "....X", "....X", "..XX"})),
              Succeeds());
  const v1::GetGameResponse found = caller_.Get("g").value();
  ASSERT_EQ(found.forbidden_size(), 1);
  EXPECT_EQ(Text(found.forbidden(0)), Text(Proto<v1::Cell>("row: 5 col: 4")));
  EXPECT_EQ(Text(TurnFrom(StartAwaitTurn(caller_, "player: 1"))), Text(found));
  ASSERT_THAT(caller_.Move(MoveOf("g", 14, 14, 1)), Succeeds());
  EXPECT_EQ(caller_.Get("g")->forbidden_size(), 0);
  ASSERT_THAT(caller_.TakeBack("game_id: 'g'"), Succeeds());
  EXPECT_EQ(caller_.Get("g")->forbidden_size(), 1);
}

TEST(AwaitTurn, AnswersInTheEndWithTheGameAsItStandsOverHttpToo) {
  const ServerProcess server({"--store=memory", kAnyHttpPort});
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g' players: ['a', 'b'] rules { rows: 200 }"), Succeeds());
  const auto waiting = StartAwaitTurn(caller, "player: 2");
  const HttpReply reply = Ask(server, Post("AwaitTurn", R"({"gameId": "g", "player": 2})"));
  EXPECT_EQ(reply.status, 200);
  EXPECT_THAT(reply.body, HasSubstr(R"("nextPlayer":1)"));
  EXPECT_EQ(Text(TurnFrom(waiting)), Text(caller.Get("g").value()));
}

TEST(AwaitTurn, CountsAsAStreamUntilItsCallerGoesItsGameGoesOrTheServerStops) {
  GuardedServer server({"--store=memory", "--max-streams=2"});
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create(SeatedGame("g")), Succeeds());
  auto first = StartAwaitTurn(owner, "player: 2");
  const auto second = StartAwaitTurn(server.As(kTokenOfO), "player: 2");
  ASSERT_TRUE(server.Shows("tictactoe_streams 2"));
  EXPECT_THAT(StartAwaitTurn(owner, "player: 2")->Finish(), IsRefused("TOO_MANY_STREAMS"));
  first.reset();
  ASSERT_TRUE(server.Shows("tictactoe_streams 1"));
  ASSERT_THAT(owner.Open("DeleteGame", Proto<v1::DeleteGameRequest>("game_id: 'g'"))->Finish(),
              Succeeds());
  EXPECT_THAT(second->Finish(), IsRefused("GAME_NOT_FOUND"));

  ASSERT_TRUE(server.Shows("tictactoe_streams 0"));
  ASSERT_THAT(owner.Create(SeatedGame("g")), Succeeds());
  first = StartAwaitTurn(owner, "player: 2");
  ASSERT_TRUE(server.Shows("tictactoe_streams 1"));
  EXPECT_EQ(server.process.Stop(SIGTERM), 0);
  EXPECT_THAT(first->Finish(), IsRefused("SHUTTING_DOWN"));
}

// With PostgreSQL, the players call one replica and wait on another.
class SeatsOnEachStore : public testing::TestWithParam<std::string> {
 protected:
  GuardedServer& front() { return replica_ ? *replica_ : server_; }
  // Returns once the server has the call waiting.
  std::unique_ptr<Stream> Wait(const std::string& request) {
    EXPECT_TRUE(front().Shows("tictactoe_streams 0"));
    std::unique_ptr<Stream> call = StartAwaitTurn(front().As(kApiKey), request);
    EXPECT_TRUE(front().Shows("tictactoe_streams 1"));
    return call;
  }

  TestDatabase database_{GetParam()};
  std::vector<std::string> flags_{database_.flag()};
  GuardedServer server_{flags_};
  std::unique_ptr<GuardedServer> replica_ =
      GetParam() == "postgresql" ? std::make_unique<GuardedServer>(flags_) : nullptr;
  Caller caller_ = server_.As(kApiKey);
};

INSTANTIATE_TEST_SUITE_P(, SeatsOnEachStore, testing::ValuesIn(kAllStores), kNamedByParameter);

TEST_P(SeatsOnEachStore, AwaitTurnWakesForAMoveAnOfferIfAskedToAndTheEnd) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  EXPECT_EQ(AwaitTurnOf(caller_, 2).next_player(), 0);
  ASSERT_THAT(caller_.Move(MoveOf("g", 0, 0, 1)), Succeeds());

  std::unique_ptr<Stream> call = Wait("player: 1");
  ASSERT_THAT(caller_.Offer("game_id: 'g' player: 2 kind: OFFER_KIND_DRAW move_count: 1"),
              Succeeds());
  ASSERT_THAT(caller_.Move(MoveOf("g", 1, 1, 2)), Succeeds());
  EXPECT_THAT(TurnFrom(call).board(), ElementsAre("X..", ".O.", "..."));

  call = Wait("player: 2 offers: true");
  const std::string draw = "game_id: 'g' kind: OFFER_KIND_DRAW move_count: 2 ";
  const v1::GameStatus offered = caller_.Offer(draw + "player: 1").value();
  EXPECT_EQ(Text(offered.offer()), Text(Proto<v1::OpenOffer>("player: 1 kind: OFFER_KIND_DRAW")));
  EXPECT_EQ(Text(TurnFrom(call).game().status()), Text(offered));

  call = Wait("player: 2");
  ASSERT_THAT(caller_.Answer(draw + "player: 2 accept: true"), Succeeds());
  EXPECT_EQ(TurnFrom(call).game().status().end_reason(), v1::END_REASON_AGREED_DRAW);
}

TEST_P(SeatsOnEachStore, AWatcherIsToldOfAnOfferAndOfItsAnswer) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  const std::unique_ptr<Stream> watch = front().As(kApiKey).Watch("g");
  const auto next_has_offer = [&] {
    v1::WatchGameResponse update;
    EXPECT_TRUE(watch->Read(update));
    return update.status().has_offer();
  };
  EXPECT_FALSE(next_has_offer());
  ASSERT_THAT(caller_.Offer("game_id: 'g' player: 1 kind: OFFER_KIND_DRAW"), Succeeds());
  EXPECT_TRUE(next_has_offer());
  ASSERT_THAT(caller_.Answer("game_id: 'g' player: 2 kind: OFFER_KIND_DRAW"), Succeeds());
  EXPECT_FALSE(next_has_offer());
}

TEST_P(SeatsOnEachStore, ASeatPlaysABotToTheEndInTwoCalls) {
  ASSERT_THAT(caller_.Create(SeatedGame("g", "", kTokenOfO) + "bots { player: 1 }"), Succeeds());
  const Caller o = front().As(kTokenOfO);
  v1::AwaitTurnResponse turn;
  while ((turn = TurnFrom(StartAwaitTurn(o, "player: 2"))).game().status().next_player() == 2) {
    const int free = static_cast<int>(absl::StrJoin(turn.board(), "").find('.'));
    ASSERT_THAT(o.Move(MoveOf("g", free / 3, free % 3, 2)), Succeeds());
  }
  EXPECT_EQ(turn.game().status().winner(), 1);
  EXPECT_TRUE(server_.Shows("tictactoe_bot_turns 0"));
  EXPECT_THAT(server_.Metrics(), testing::ContainsRegex("tictactoe_bot_wait_seconds_count [1-9]"));
}

}  // namespace
}  // namespace tictactoe::test
