#include <sys/stat.h>

#include <fstream>

#include "absl/strings/match.h"
#include "tests/client/cli/cli_fixture.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class PlayTest : public CliTest {
 protected:
  // Plays game "demo" with an input that stays open, and has only what Type sends.
  Command PlayDemo(const std::string& player) const {
    mkfifo(keyboard_.c_str(), 0600);
    Command command = Cli({"play", "demo", "--as", player});
    command.arguments.insert(command.arguments.begin(),
                             {"sh", "-c", R"(exec "$@" <>"$0")", keyboard_});
    return command;
  }

  void Type(const std::string& text) const { std::ofstream(keyboard_) << text; }

  static bool HasShown(const Process& process, const std::string& text) {
    return Eventually([&] { return absl::StrContains(process.output(), text); });
  }

  static bool Shows(const Process& process, const std::string& ending) {
    return Eventually([&] { return absl::EndsWith(process.output(), ending); });
  }

  const std::string keyboard_ = folder_.PathOf("keyboard");
};

TEST_F(PlayTest, AsksAgainAfterAMistakeAndPlaysTheBotToTheEnd) {
  EXPECT_EQ(Transcript("play --size 1x3 --win 2",
                       "one\x1b\n# note\n0 3\n0 0 O\n(0, 0)\r\n0 0\nHINT\n0,2"),
            R"(Game ID: 1x3, 2 in a row, X first
O is a bot (best)
You are X, against the bot.
Type a row and a column, such as 0 2, or hint, undo, draw, resign or quit.

   0  1  2
0  .  .  .
X to move.
X> one\x1b
X> # note
X> 0 3
X> 0 0 O
X> (0, 0)
  1. X (0, 0)
  2. O (0, 1)

   0  1  2
0  X (O) .
X to move after 2 moves.
X> 0 0
X> HINT
0 2
X> 0,2
  3. X (0, 2)

   0  1  2
0  X  O (X)
Drawn after 3 moves.
! NOT_UNDERSTOOD: "one\x1b" is not a move. Type a row and a column, such as 0 2, or hint, undo, draw, resign or quit.
! CELL_OFF_BOARD: col 3 is outside 0..2
! NOT_UNDERSTOOD: you are X
! CELL_OCCUPIED: (0, 0) is taken by player 1
! With best play, it draws, and no move wins.
)");
}

TEST_F(PlayTest, TheBotTakesTurnsUnderEveryTurnOrder) {
  for (const std::string turns : {"alternate", "x-first", "free"}) {
    EXPECT_THAT(
        Transcript("play --as O --size 1x3 --win 2 --turns " + turns, "0 0\n"),
        AllOf(HasSubstr("  1. X (0, 1)\n"), EndsWith("0  O [X]{X}\nX won after 3 moves.\n")));
  }
  EXPECT_THAT(Transcript("play --size 1 --turns o-first"), EndsWith("O won after 1 move.\n"));
}

TEST_F(PlayTest, TakesAColumnAndUndoesTheBotsAnswerToo) {
  for (const std::string turns : {"x-first", "alternate", "free"}) {
    const std::string text =
        Transcript("play --game connect-four --level easy --turns " + turns, "3\nundo\n");
    EXPECT_THAT(text, HasSubstr("Type a column, such as 3,"));
    EXPECT_THAT(text, testing::ContainsRegex(
                          "X> undo\n  3. O .* taken back\n  4. X \\(5, 3\\) taken back\n"));
    EXPECT_THAT(text, HasSubstr(" to move (2 taken back).\nX> \n"));
  }
}

TEST_F(PlayTest, SaysWhyACellIsForbiddenByItsName) {
  EXPECT_THAT(
      Transcript("play --game renju --opening f8,a1,g8,a3,h9,a5,h10,a7", "H8\np1\nundo\n"),
      AllOf(HasSubstr("Type a cell, such as h8,"),
            EndsWith(
                "! FORBIDDEN_MOVE: h8 would make a double three, which renju forbids to player 1\n"
                "! CELL_OFF_BOARD: p1 is outside a1..o15\n"
                "! CANNOT_TAKE_BACK: you have no move to undo\n")));
}

TEST_F(PlayTest, ASeedRepeatsTheBot) {
  const std::string line = "play --as O --size 9 --win 5 --level easy --seed 5";
  EXPECT_EQ(Transcript(line, "0 0\n8 8\n"), Transcript(line, "0 0\n8 8\n"));
}

TEST_F(PlayTest, ResignsOrLeavesTheGameToGoOnLater) {
  EXPECT_THAT(Transcript("play --level easy"),
              EndsWith("X> \nTo go on: tictactoe play ID --as X\n"));
  Transcript("new --id demo");
  Transcript("move demo 1 1");
  EXPECT_THAT(Transcript("play demo", "quit\n0 0\n"),
              EndsWith("O> quit\nTo go on: tictactoe play demo --as O\n"));
  EXPECT_THAT(Transcript("play demo --as X --level best", "resign\n"),
              EndsWith("O won by resignation after 2 moves.\n"));
  EXPECT_THAT(Transcript("play demo"), AllOf(Not(HasSubstr("> ")), EndsWith("after 2 moves.\n")));
}

TEST_F(PlayTest, TwoPipedPlayersWaitForEachOther) {
  Transcript("new --id demo --turns x-first");
  Process second(Cli({"play", "demo", "--as", "O"}, "1 0\n1 1\n"));
  const std::string ending = "0 [X][X]{X}\n1  O  O  .\n2  .  .  .\nX won after 5 moves.\n";
  EXPECT_THAT(Transcript("play demo --as X", "0 0\n0 1\n0 2\n"), EndsWith(ending));
  EXPECT_EQ(second.Wait(), 0);
  EXPECT_THAT(second.output(), EndsWith(ending));
}

TEST_F(PlayTest, NoticesAResignationWhileAsking) {
  Transcript("new --id demo --turns x-first");
  Process play(PlayDemo("X"));
  ASSERT_TRUE(Shows(play, "X> "));
  Type("1 1\n");
  ASSERT_TRUE(Shows(play, "Waiting for O.\n"));
  Transcript("move demo 0 0");
  ASSERT_TRUE(Shows(play, "X> "));
  Transcript("resign demo O");
  EXPECT_EQ(play.Wait(), 0);
  EXPECT_THAT(play.output(), EndsWith("X won by resignation after 2 moves.\n"));
}

TEST_F(PlayTest, TheBotHasASeatAndTheGameGoesOnWithNoLevel) {
  Transcript("play --level random --seed 3 --as O --label kept=yes");
  const std::string game = Transcript("list --json --label kept=yes");
  EXPECT_THAT(game, HasSubstr(R"("bots":[{"player":1,"level":"BOT_LEVEL_RANDOM","seed":"3"}])"));

  Transcript("new --id demo --bot X=easy");
  for (const char* line : {"play demo", "play demo --level best"}) {
    EXPECT_THAT(Transcript(line), AllOf(HasSubstr("You are O, against the bot."),
                                        EndsWith("O> \nTo go on: tictactoe play demo --as O\n")));
  }
  EXPECT_EQ(Transcript("play demo --as X"),
            "! tictactoe: NOT_YOUR_SEAT: X is a bot (easy)\nexit 1\n");
}

TEST_F(PlayTest, TheBotDeclinesADrawAndAnUndoInAGameThatCounts) {
  for (const std::string turns : {"x-first", "free"})
    EXPECT_THAT(Transcript("play --turns " + turns, "draw\n"), HasSubstr("O declined the draw.\n"));
  Transcript("new --id demo --bot O=easy --x ada --o house");
  EXPECT_THAT(Transcript("play demo", "1 1\nundo\n"),
              AllOf(HasSubstr("O declined the undo.\n"), Not(HasSubstr("taken back"))));
}

TEST_F(PlayTest, ShowsOffersInAndOutOfTurnAndAnswersThem) {
  Transcript("new --id demo --turns x-first");
  Process play(PlayDemo("X"));
  ASSERT_TRUE(Shows(play, "X> "));
  Transcript("offer demo draw O");
  ASSERT_TRUE(HasShown(play, "O offers a draw. Type yes or no.\n"));
  Type("no\n1 1\n");
  ASSERT_TRUE(HasShown(play, "Waiting for O.\n"));
  Transcript("move demo 0 0");
  Type("2 2\n");
  ASSERT_TRUE(HasShown(play, "  3. X (2, 2)\n"));

  Transcript("offer demo undo O");
  ASSERT_TRUE(HasShown(play, "O asks to undo a move. Type yes or no.\n"));
  Type("yes\n");
  ASSERT_TRUE(HasShown(play, "O to move after 1 move (2 taken back).\n"));
  Transcript("offer demo draw O");
  Type("yes\n");
  EXPECT_EQ(play.Wait(), 0);
  EXPECT_THAT(play.output(), EndsWith("Drawn by agreement after 1 move (2 taken back).\n"));
  EXPECT_EQ(play.errors(), "");
}

TEST_F(PlayTest, APipedMoveIsKeptForItsTurnWhileAnOfferIsOpen) {
  Transcript("new --id demo --turns o-first");
  Transcript("offer demo draw O");
  Process play(Cli({"play", "demo", "--as", "X"}, "1 1\n"));
  ASSERT_TRUE(HasShown(play, "O offers a draw."));
  Transcript("move demo 0 0");
  EXPECT_TRUE(HasShown(play, "  2. X (1, 1)\n"));
  EXPECT_EQ(play.errors(), "");
}

TEST_F(PlayTest, AnUndoNeedsTheOpponentsConsent) {
  Transcript("new --id demo");
  Transcript("move demo 0 0 X");
  Transcript("move demo 1 1 O");
  Process play(PlayDemo("X"));
  ASSERT_TRUE(Shows(play, "X> "));
  Type("yes\ndraw\nundo\n");
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(play.errors(), "OFFER_PENDING"); }));
  EXPECT_THAT(play.errors(), StartsWith("NO_SUCH_OFFER: O has no offer open\n"));
  ASSERT_TRUE(HasShown(play, "X offers a draw.\n"));
  Transcript("answer demo no O");
  ASSERT_TRUE(HasShown(play, "O declined the draw.\n"));

  Type("undo\n");
  ASSERT_TRUE(HasShown(play, "X asks to undo a move.\n"));
  EXPECT_THAT(Transcript("show demo"), HasSubstr("X to move after 2 moves.\n"));
  Transcript("answer demo yes O");
  ASSERT_TRUE(HasShown(play, "X to move (2 taken back).\n"));
  EXPECT_THAT(play.output(), Not(HasSubstr("declined the undo")));
}

TEST_F(PlayTest, AFreeGameHasNoOffersAndGoesOn) {
  Transcript("new --id demo --turns free");
  EXPECT_THAT(Transcript("play demo", "draw\n1 1\n"),
              AllOf(HasSubstr("  1. X (1, 1)\n"), HasSubstr("! INVALID_REQUEST"),
                    Not(HasSubstr("declined"))));
}

TEST_F(PlayTest, NoticesATimeoutOnEitherSide) {
  Transcript("new --id demo --total 500ms");
  Process asked(PlayDemo("X"));
  Process waiting(PlayDemo("O"));
  for (Process* play : {&asked, &waiting}) {
    EXPECT_EQ(play->Wait(), 0);
    EXPECT_THAT(play->output(), EndsWith("O won on time.\nTime left: X 0s, O 1s.\n"));
  }
}

TEST_F(PlayTest, EndsWhenTheGameIsDeleted) {
  Transcript("new --id demo");
  Process play(PlayDemo("X"));
  ASSERT_TRUE(Shows(play, "X> "));
  Transcript("delete demo");
  EXPECT_EQ(play.Wait(), 1);
  EXPECT_THAT(play.errors(), StartsWith("tictactoe: GAME_NOT_FOUND"));
}

TEST_F(PlayTest, JsonHasOnlyObjects) {
  const Finished play = RunToEnd(Cli({"play", "--size", "1", "--json"}, "what\nhint\n0 0\n"));
  const std::vector<std::string> lines = absl::StrSplit(play.output, '\n');
  EXPECT_THAT(lines, testing::ElementsAre(StartsWith(R"({"game":)"), StartsWith(R"({"moves":[],)"),
                                          StartsWith(R"({"error":{"reason":"NOT_UNDERSTOOD")"),
                                          R"({"cell":{"row":0,"col":0},"outcome":"OUTCOME_WIN"})",
                                          HasSubstr(R"("winner":1)"), ""));
}

}  // namespace
}  // namespace tictactoe::test
