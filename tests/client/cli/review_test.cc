#include <nlohmann/json.hpp>

#include "tests/client/cli/cli_fixture.h"

namespace tictactoe::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class ReviewCommand : public CliTest {
 protected:
  void PlayGame(const std::string& id, const std::string& options,
                const std::vector<std::string>& moves) {
    Transcript("new --id " + id + " " + options);
    for (const std::string& move : moves) Transcript("move " + id + " " + move);
  }

  // O loses a draw, X a win, and O the draw again.
  void PlayBlunders(const std::string& id, const std::string& options) {
    PlayGame(id, options, {"0 0", "0 1", "0 2", "2 2", "2 0", "1 0", "1 1"});
  }
};

TEST_F(ReviewCommand, SaysWhatEachMistakeThrewAwayAndWhatWasBetter) {
  PlayBlunders("g", "--x ada --o bob");
  EXPECT_EQ(Transcript("review g"), R"(Game g: 3x3, 3 in a row, X first
Players: ada (X) v bob (O)

      Move      With best play
   1. X (0, 0)  draw
   2. O (0, 1)  X wins  Mistake: threw away a draw. Better: (1, 1)
   3. X (0, 2)  draw    Mistake: threw away a win. Better: (1, 0)
   4. O (2, 2)  X wins  Mistake: threw away a draw. Better: (1, 1)
   5. X (2, 0)  X wins
   6. O (1, 0)  X wins
   7. X (1, 1)  X wins

X won after 7 moves.
bob lost it at move 4.
)");
  EXPECT_THAT(Transcript("review g --json"),
              StartsWith(R"({"game_id":"g","moves":[{"move_number":1,"player":1,)"
                         R"("cell":{"row":0,"col":0},"before":"OUTCOME_DRAW",)"
                         R"("after":"OUTCOME_DRAW"},{"move_number":2,)"));
}

TEST_F(ReviewCommand, SaysWhatIsNotProved) {
  PlayGame("g", "--game gomoku", {"f8", "a1", "g8", "o1", "h8", "a15", "o15"});
  EXPECT_THAT(Transcript("review g"), EndsWith(R"(
   5. X h8
   6. O a15  X wins  Possible mistake: allowed a forced win. Better: i8
   7. X o15          Possible mistake: passed up a forced win. Better: i8

O to move after 7 moves.
Where no outcome is shown, the search could prove none.
)"));
}

TEST_F(ReviewCommand, BlamesNoMoveForAGameThatTheBoardDidNotLose) {
  PlayGame("g", "", {"1 1"});
  Transcript("resign g O");
  EXPECT_THAT(Transcript("review g"),
              EndsWith("X won by resignation after 1 move.\nNo mistake was found.\n"));
}

TEST_F(ReviewCommand, CountsEachPlayersMistakesInTheFinishedGames) {
  PlayBlunders("first", "--x ada --o b\x1bob --label cup=1");
  PlayBlunders("unnamed", "--label cup=1");
  PlayBlunders("elsewhere", "--x ada --o cy");
  PlayGame("unfinished", "--x ada --o cy --label cup=1", {"0 0"});
  PlayGame("aborted", "--x ada --o cy --label cup=1", {"0 0"});
  Transcript("end aborted abort");
  EXPECT_EQ(Transcript("review --label cup=1"),
            R"(first  ada 1-0 b\x1bob  b\x1bob lost it at move 4
unnamed  O lost it at move 4

   Moves  Mistakes  Per 100  Missed wins  Unproved  Player
       3         2     66.7            0         0  b\x1bob
       4         1     25.0            1         0  ada
)");
  EXPECT_THAT(Transcript("review --player cy --json"),
              EndsWith("]}\n"
                       R"({"players":[{"player":"cy","moves":3,"mistakes":2,"missed_wins":0,)"
                       R"("unproved":0},{"player":"ada","moves":4,"mistakes":1,"missed_wins":1,)"
                       R"("unproved":0}]})"
                       "\n"));
  EXPECT_EQ(Transcript("review --player nobody"), "No finished games match.\n");
  EXPECT_EQ(Transcript("review --player nobody --json"), "{\"players\":[]}\n");
}

TEST_F(ReviewCommand, GoesOnPastAGameThatCannotBeReviewed) {
  PlayGame("free", "--turns free --label cup=1", {});
  Transcript("end free draw");
  PlayBlunders("g", "--label cup=1");
  EXPECT_THAT(Transcript("review --label cup=1"),
              testing::MatchesRegex("g  O lost it at move 4\n"
                                    "! tictactoe: game free is left out: INVALID_REQUEST.*FREE\n"
                                    "exit 1\n"));
}

TEST_F(ReviewCommand, NeedsEitherAnIdOrAFilter) {
  for (const char* line : {"review", "review g --player ada"})
    EXPECT_THAT(Transcript(line), testing::MatchesRegex("! .*either a game's ID.*exit 2\n"));
}

using SlowReviewCommand = ReviewCommand;

TEST_F(SlowReviewCommand, RanksTheBotsLevels) {
  Transcript(
      "match levels --game connect-four --games 6 --bot random=random --bot medium=medium "
      "--bot best=best");
  const std::string lines = Transcript("review --label match=levels --json");
  const auto players = nlohmann::json::parse(lines.substr(lines.rfind("{\"players\"")))["players"];
  ASSERT_EQ(players.size(), 3U);
  EXPECT_EQ(players[0]["player"], "random");
  EXPECT_EQ(players[1]["player"], "medium");
  EXPECT_GT(players[1]["mistakes"], 0);
  EXPECT_EQ(players[2]["mistakes"], 0);
}

}  // namespace
}  // namespace tictactoe::test
