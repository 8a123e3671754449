#include "tests/client/cli/cli_fixture.h"

namespace tictactoe::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class OnATerminal : public CliTest {
 protected:
  // What the command draws on a pseudo-terminal of 40 columns and 12 lines.
  std::string Screen(const std::string& line, const std::string& variable = "TERM=xterm") const {
    const std::string shell_line = "stty cols 40 rows 12; " + variable + " \"$CLI\" " + line;
    Command command = Cli({});
    command.environment.insert(command.environment.end(),
                               {"CLI=" + command.arguments[0], "SHELL=/bin/sh"});
    command.arguments = {"script", "--quiet", "--return", "--command", shell_line, "/dev/null"};
    const Finished finished = RunToEnd(command);
    EXPECT_EQ(finished.exit_status, 0) << finished.output;
    return absl::StrReplaceAll(finished.output, {{"\r\n", "\n"}, {"\x1b", "ESC"}});
  }
};

TEST_F(OnATerminal, AnswersAreSentences) {
  EXPECT_EQ(Screen("list"), "No games.\n");
  EXPECT_EQ(Screen("new --id demo --size 1"), "Game demo: 1x1, 1 in a row\n");
  EXPECT_EQ(Screen("hint demo"), "Try row 0, column 0. With best play, it wins.\n");
  EXPECT_EQ(Screen("hint demo --level easy"), "Try row 0, column 0.\n");
  Transcript("new --id falling --size 1 --gravity");
  EXPECT_EQ(Screen("hint falling --level easy"), "Try column 0.\n");
  Transcript("new --id four --game connect-four");
  Transcript("drop four 2");
  EXPECT_THAT(Screen("hint four"), EndsWith(". With best play, it draws, and no move wins.\n"));
  Transcript("undo four");
  Transcript("drop four 3");
  EXPECT_THAT(Screen("hint four"), EndsWith(". Against best play, every move loses.\n"));
  EXPECT_THAT(Screen("replay --game gomoku " + folder_.Write("one.ttt", "7 7")),
              HasSubstr("  1. X h8 -> 0\n"));
}

TEST_F(OnATerminal, BoardsHaveColourUnlessItIsDeclined) {
  Transcript("new --id demo --size 1x2 --win 2");
  EXPECT_EQ(Screen("move demo 0 0"),
            "   0  1\n0 ESC[36m(X)ESC[0mESC[2m . ESC[0m\nO to move after 1 move.\n");
  for (const char* variable : {"TERM=xterm NO_COLOR=1", "TERM=dumb"}) {
    EXPECT_THAT(Screen("show demo", variable), HasSubstr("\n0 (X) .\n"));
  }
}

TEST_F(OnATerminal, ALargeBoardIsCutToTheScreen) {
  Transcript("new --id demo --size 50");
  EXPECT_THAT(Screen("move demo 25 25"),
              HasSubstr("Showing rows 23..27 and columns 19..30 of 50x50."));
}

TEST_F(OnATerminal, WatchRedrawsAndLabelsStayText) {
  Transcript("new --id demo --label a=\x1b[2J");
  Transcript("resign demo O");
  const std::string screen = Screen("watch demo");
  EXPECT_THAT(screen,
              testing::StartsWith("ESC[HESC[JGame demo: 3x3, 3 in a row\nLabels: a=\\x1b[2J\n"));
  EXPECT_THAT(screen, Not(HasSubstr("ESC[2J")));
}

TEST_F(OnATerminal, ReplayErasesItsProgressBar) {
  const std::string screen = Screen("replay " + folder_.Write("two.ttt", "0 0\n---\n1 1\n"));
  EXPECT_THAT(screen, HasSubstr("[##########          ]  50% 1 game\rESC[K"));
  EXPECT_THAT(screen, HasSubstr("100% 2 games\rESC[K2 games, 2 moves"));
}

TEST_F(OnATerminal, ImportShowsItsProgressAndExportedNamesStayText) {
  const std::string file = folder_.Write("two.csv", "x,o,moves\na\x1b[2J,b,a1\nc,d,a1\n");
  EXPECT_THAT(Screen("import " + file), HasSubstr("[##########          ]  50% 1 game\rESC[K"));
  EXPECT_THAT(Screen("export --format csv"), HasSubstr(",a\\x1b[2J,b,"));
}

TEST_F(OnATerminal, AReviewOfManyGamesShowsItsProgress) {
  for (const std::string id : {"a", "b"}) {
    Transcript("new --x ada --o bob --id " + id);
    Transcript("end " + id + " draw");
  }
  EXPECT_THAT(Screen("review --player ada"),
              HasSubstr("[##########          ]  50% 1 of 2\rESC[Kb"));
}

}  // namespace
}  // namespace tictactoe::test
