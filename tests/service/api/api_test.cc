#include <atomic>
#include <latch>
#include <thread>

#include "tests/support/caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tictactoe/v1/error_details.pb.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;
using testing::MatchesRegex;

class Api : public testing::Test {
 protected:
  void SetUp() override { ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds()); }

  ServerProcess server_;
  Caller caller_{server_.address()};
};

TEST_F(Api, CreateGameFillsInTheDefaultsAndPicksAnId) {
  const v1::Game game = caller_.Create("").value();
  EXPECT_THAT(game.game_id(), MatchesRegex("[A-Za-z0-9]{14}"));
  EXPECT_EQ(Text(game.rules()), "rows: 3 cols: 3 win_length: 3 turn_order: TURN_ORDER_ALTERNATE");
  EXPECT_EQ(Text(game.status()), "state: GAME_STATE_IN_PROGRESS");
  EXPECT_NE(caller_.Create("")->game_id(), game.game_id());
}

TEST_F(Api, CreatingAgainGivesTheGameAsItStandsIfNothingDiffers) {
  ASSERT_THAT(caller_.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_EQ(caller_.Create("game_id: 'g' rules { rows: 3 }")->status().move_count(), 1);
  EXPECT_THAT(caller_.Create("game_id: 'g' rules { rows: 4 }"), IsRefused("GAME_ID_TAKEN"));
  EXPECT_THAT(caller_.Create("game_id: 'g' labels { key: 'a' }"), IsRefused("GAME_ID_TAKEN"));
}

TEST_F(Api, RulesThatTheServerDoesNotKnowAreRefused) {
  EXPECT_THAT(caller_.Create("rules { turn_order: 9 }"), IsRefused("INVALID_RULES"));
  EXPECT_THAT(caller_.Create("rules { clock { total { seconds: 9223372036854775807 } } }"),
              IsRefused("INVALID_RULES"));
  v1::CreateGameRequest request;
  ASSERT_TRUE(request.mutable_rules()->ParseFromString("\x78\x01"));  // Field 15 is 1.
  EXPECT_THAT(caller_.Call<v1::CreateGameResponse>("CreateGame", request),
              IsRefused("INVALID_RULES: this server doesn't know field 15"));
}

TEST_F(Api, IdsAndLabelsHaveLimits) {
  const auto label = [&](size_t key, size_t value) {
    return caller_.Create("labels { key: '" + std::string(key, 'k') + "' value: '" +
                          std::string(value, 'v') + "' }");
  };
  EXPECT_THAT(label(64, 256), Succeeds());
  EXPECT_THAT(label(65, 0), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(label(1, 257), IsRefused("INVALID_REQUEST"));
  std::string labels;
  for (int i = 0; i < 17; ++i) labels += "labels { key: '" + std::to_string(i) + "' } ";
  EXPECT_THAT(caller_.Create(labels), IsRefused("INVALID_REQUEST: 17 labels"));
  EXPECT_THAT(caller_.Create("game_id: '" + std::string(64, '-') + "'"), Succeeds());
  EXPECT_THAT(caller_.Get(std::string(65, 'a')), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(caller_.Create("game_id: 'a b'"), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(caller_.Get("absent"), IsRefused("GAME_NOT_FOUND"));
}

TEST_F(Api, AnOmittedFieldNeverPlaysTheCorner) {
  for (const std::string fields : {"col: 0 player: 1", "row: 0 player: 1", "row: 0 col: 0"}) {
    const auto move = Proto<v1::MoveRequest>("game_id: 'g' " + fields);
    EXPECT_THAT(caller_.Move(move), IsRefused("INVALID_REQUEST"));
    EXPECT_EQ(caller_.Play({move})->results(0).rejection().reason(), "INVALID_REQUEST");
  }
  EXPECT_THAT(caller_.Get("g")->board(), ElementsAre("...", "...", "..."));
}

TEST_F(Api, ErrorsCarryTheirReasonAsErrorInfo) {
  const absl::Status error = caller_.Move(MoveOf("g", 0, 3, 1)).status();
  EXPECT_EQ(error.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(error.message(), "CELL_OFF_BOARD: col 3 is outside 0..2");
  v1::StatusDetails details;
  ASSERT_TRUE(details.ParseFromString(std::string(*error.GetPayload("details"))));
  EXPECT_EQ(details.code(), error.raw_code());
  EXPECT_EQ(details.details(0).type_url(), "type.googleapis.com/google.rpc.ErrorInfo");
  v1::ErrorInfo info;
  ASSERT_TRUE(info.ParseFromString(details.details(0).value()));
  EXPECT_EQ(Text(info), R"(reason: "CELL_OFF_BOARD" domain: "tictactoe")");
}

TEST_F(Api, BytesThatAreNoMessageAreAnInvalidRequest) {
  for (const char* method : {"Move", "Play", "WatchGame"}) {
    const std::unique_ptr<Stream> call = caller_.Open(method);
    call->WriteBytes("\x0a\x7f");
    call->EndWrites();
    EXPECT_THAT(call->Finish(), IsRefused("INVALID_REQUEST")) << method;
  }
}

TEST_F(Api, OfFiftyRacingMovesWithOneNumberOneSucceeds) {
  ASSERT_THAT(caller_.Create("game_id: 'race' rules { rows: 50 turn_order: TURN_ORDER_FREE }"),
              Succeeds());
  std::atomic<int> accepted = 0;
  std::latch start(50);
  std::vector<std::jthread> racers;
  for (int row = 0; row < 50; ++row) {
    racers.emplace_back([&, row] {
      const Caller caller(server_.address());
      start.arrive_and_wait();
      const auto status = caller.Move(MoveOf("race", row, 0, 1, 1));
      accepted += status.ok();
      EXPECT_THAT(status, testing::AnyOf(Succeeds(), IsRefused("MOVE_NUMBER_CONFLICT")));
    });
  }
  racers.clear();
  EXPECT_EQ(accepted, 1);
  EXPECT_EQ(caller_.AllMoves("race")->size(), 1U);
}

TEST_F(Api, RetriedMovesGetTheirFirstAnswersAfterTheWin) {
  const v1::MoveRequest moves[] = {MoveOf("g", 0, 0, 1, 1), MoveOf("g", 1, 0, 2, 2),
                                   MoveOf("g", 0, 1, 1, 3), MoveOf("g", 1, 1, 2, 4),
                                   MoveOf("g", 0, 2, 1, 5)};
  std::vector<std::string> answers;
  for (const auto& move : moves) answers.push_back(Text(caller_.Move(move).value()));
  EXPECT_EQ(answers.back(),
            "state: GAME_STATE_WON winner: 1 end_reason: END_REASON_LINE move_count: 5 "
            "winning_line { first { } last { col: 2 } }");
  for (int i = 0; i < 5; ++i) EXPECT_EQ(Text(caller_.Move(moves[i]).value()), answers[i]);
  EXPECT_THAT(caller_.Move(MoveOf("g", 0, 2, 1)), IsRefused("GAME_OVER"));
}

TEST_F(Api, ListMovesPages) {
  ASSERT_THAT(caller_.Create("game_id: 'long' rules { rows: 40 }"), Succeeds());
  for (int half = 0; half < 2; ++half) {
    std::vector<v1::MoveRequest> moves;
    for (int i = 1; i <= 600; ++i) moves.push_back(DrawnGameMove("long", 40, half * 600 + i));
    ASSERT_THAT(caller_.Play(moves), Succeeds());
  }
  const auto list = [&](const std::string& request) {
    return caller_.Call<v1::ListMovesResponse>("ListMoves", Proto<v1::ListMovesRequest>(request));
  };
  EXPECT_EQ(list("game_id: 'long'")->moves_size(), 100);
  const v1::ListMovesResponse first = list("game_id: 'long' page_size: 5000").value();
  EXPECT_EQ(first.moves_size(), 1000);
  const std::string token = " page_token: '" + first.next_page_token() + "'";
  const v1::ListMovesResponse last = list("game_id: 'long' page_size: 200" + token).value();
  EXPECT_EQ(last.moves(0).move_number(), 1001);
  EXPECT_EQ(last.next_page_token(), "");
  EXPECT_THAT(list("game_id: 'g'" + token), IsRefused("INVALID_REQUEST: page_token"));
  EXPECT_THAT(list("game_id: 'g' page_token: '7'"), IsRefused("INVALID_REQUEST: page_token"));
  EXPECT_THAT(list("game_id: 'g' page_size: -1"), IsRefused("INVALID_REQUEST: page_size"));
}

}  // namespace
}  // namespace tictactoe::test
