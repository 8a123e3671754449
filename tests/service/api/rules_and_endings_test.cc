// Gravity, renju, openings, take-backs and endings on the wire. sessions/model_test.cc has their
// logic.

#include "tests/support/caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

class RulesAndEndings : public testing::Test {
 protected:
  absl::StatusOr<v1::GameStatus> Move(const std::string& fields) const {
    return caller_.Move(Proto<v1::MoveRequest>("game_id: 'g' " + fields));
  }

  ServerProcess server_;
  Caller caller_{server_.address()};
};

TEST_F(RulesAndEndings, RulesComeBackAsTheyWereGivenAndCountInARepeatedCreate) {
  const std::string rules =
      "rows: 6 cols: 7 win_length: 4 turn_order: TURN_ORDER_PLAYER_ONE_FIRST clock { total { "
      "seconds: 600 } "
      "outage_grace { seconds: 30 } } gravity: true illegal_move_loses: true opening { row: 5 col: "
      "3 }";
  const v1::Game game = caller_.Create("game_id: 'g' rules { " + rules + " }").value();
  EXPECT_EQ(Text(game.rules()), rules);
  EXPECT_EQ(Text(game.status().last_cell()), "row: 5 col: 3");
  EXPECT_THAT(caller_.Create("game_id: 'g' rules { " + rules + " }"), Succeeds());
  EXPECT_THAT(caller_.Create("game_id: 'g' rules { " + rules + " opening { row: 5 } }"),
              IsRefused("GAME_ID_TAKEN"));
  EXPECT_EQ(Text(caller_.Create("rules { renju: true }")->rules()),
            "rows: 15 cols: 15 win_length: 5 turn_order: TURN_ORDER_PLAYER_ONE_FIRST renju: true");
}

TEST_F(RulesAndEndings, ADropNamesNoRowAndItsRetryMay) {
  ASSERT_THAT(caller_.Create("game_id: 'g' rules { rows: 2 cols: 3 gravity: true }"), Succeeds());
  const std::string answer =
      "state: GAME_STATE_IN_PROGRESS next_player: 2 move_count: 1 last_cell { row: 1 col: 2 }";
  EXPECT_EQ(Text(Move("drop: true col: 2 player: 1 move_number: 1").value()), answer);
  EXPECT_EQ(Text(Move("row: 1 col: 2 player: 1 move_number: 1").value()), answer);
  EXPECT_THAT(Move("drop: true row: 0 col: 2 player: 2"), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(Move("col: 2 player: 2"), IsRefused("INVALID_REQUEST: row is required"));
  EXPECT_THAT(Move("row: 0 col: 0 player: 2"), IsRefused("CELL_UNSUPPORTED"));
  const auto drop = Proto<v1::MoveRequest>("game_id: 'g' drop: true col: 2 player: 2");
  EXPECT_EQ(caller_.Play({drop})->results(0).status().move_count(), 2);
  EXPECT_THAT(Move("drop: true col: 2 player: 1"), IsRefused("COLUMN_FULL: col 2 is full"));
}

TEST_F(RulesAndEndings, AnIllegalMoveLosesWithItsRefusalAsTheNote) {
  ASSERT_THAT(caller_.Create("game_id: 'g' rules { illegal_move_loses: true }"), Succeeds());
  EXPECT_EQ(Text(Move("row: 70000 col: 0 player: 2").value()),
            "state: GAME_STATE_WON winner: 1 end_reason: END_REASON_ILLEGAL_MOVE note: "
            "\"CELL_OFF_BOARD: row 70000 is outside 0..2\"");
}

TEST_F(RulesAndEndings, AWatcherSeesTakeBacksAsMovesAndThenTheEnding) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  ASSERT_THAT(caller_.Play({MoveOf("g", 0, 0, 1), MoveOf("g", 1, 2, 2)}), Succeeds());
  EXPECT_THAT(caller_.TakeBack("game_id: 'g' count: -1"), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(caller_.TakeBack("game_id: 'g' move_number: -1"), IsRefused("INVALID_REQUEST"));
  EXPECT_EQ(Text(caller_.TakeBack("game_id: 'g'").value()),
            "state: GAME_STATE_IN_PROGRESS next_player: 2 move_count: 3 taken_back: 1");
  const std::unique_ptr<Stream> watch = caller_.Watch("g", 2);
  v1::WatchGameResponse news;
  ASSERT_TRUE(watch->Read(news));
  news.mutable_moves(0)->clear_play_time();
  EXPECT_EQ(Text(news.moves(0)), "move_number: 3 row: 1 col: 2 player: 2 takes_back: true");

  ASSERT_THAT(caller_.End("game_id: 'g' reason: END_REASON_ABORTED note: 'fire drill'"),
              Succeeds());
  ASSERT_TRUE(watch->Read(news));
  EXPECT_EQ(Text(news.status()),
            "state: GAME_STATE_ABORTED end_reason: END_REASON_ABORTED move_count: 3 note: \"fire "
            "drill\" taken_back: 1");
  EXPECT_THAT(watch->Finish(), Succeeds());
  EXPECT_THAT(caller_.Get("g")->board(), ElementsAre("X..", "...", "..."));
}

TEST_F(RulesAndEndings, EndGameTakesOnlyItsThreeReasons) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  for (const std::string& fields : std::vector<std::string>{
           "", "reason: END_REASON_RESIGNATION player: 1", "reason: 99",
           "reason: END_REASON_FORFEIT", "reason: END_REASON_AGREED_DRAW player: 1",
           "reason: END_REASON_ABORTED note: '" + std::string(257, 'a') + "'"}) {
    EXPECT_THAT(caller_.End("game_id: 'g' " + fields), IsRefused("INVALID_REQUEST")) << fields;
  }
  EXPECT_THAT(Text(caller_
                       .End("game_id: 'g' reason: END_REASON_FORFEIT player: 1 note: '" +
                            std::string(256, 'a') + "'")
                       .value()),
              StartsWith("state: GAME_STATE_WON winner: 2 end_reason: END_REASON_FORFEIT"));
}

}  // namespace
}  // namespace tictactoe::test
