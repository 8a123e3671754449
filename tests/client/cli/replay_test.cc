#include "tests/client/cli/cli_fixture.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr char kClassic[] = "size 3\n0 0 1\n0 2 2\n2 2 1\n1 1 2\n2 0 1\n1 0 2\n2 1 1\n";

TEST_F(CliTest, ReplayShowsOneGameInFull) {
  EXPECT_EQ(Transcript("replay -", kClassic), R"(Game ID: 3x3, 3 in a row
  1. X (0, 0) -> 0
  2. O (0, 2) -> 0
  3. X (2, 2) -> 0
  4. O (1, 1) -> 0
  5. X (2, 0) -> 0
  6. O (1, 0) -> 0
  7. X (2, 1) -> 1

   0  1  2
0  X  .  O
1  O  O  .
2 [X]{X}[X]
X won after 7 moves.
)");
  EXPECT_EQ(Transcript("replay --json -", kClassic),
            R"({"file":"-","game_id":"ID","outputs":[0,0,0,0,0,0,1],"state":"won","winner":1,)"
            "\"move_count\":7}\n");
}

TEST_F(CliTest, ReplayPlaysEveryExample) {
  const Finished finished = RunToEnd(Cli({"replay", EXAMPLES_FOLDER}));
  EXPECT_EQ(finished.exit_status, 0) << finished.output;
  EXPECT_EQ(finished.errors,
            EXAMPLES_FOLDER "/package.json: warning: skipped, as it holds no game\n");
  EXPECT_THAT(finished.output, HasSubstr(" games, "));
}

TEST_F(CliTest, ReplayTakesAFolderInOrderAndGoesOnAfterFailures) {
  folder_.Write("a/bad.ttt", "0 0\nnonsense\n");
  folder_.Write("a/two.TTT", "size 1\n0 0 O\nsize 3\n1 1\nresign 1\n");
  folder_.Write("b.txt", "0 0\nexpect draw\n");
  folder_.Write("c.csv", "row,col\n1,1\n");
  folder_.Write(".hidden/d.ttt", "nonsense");
  folder_.Write("notes.md", "nonsense");
  const std::string transcript = Transcript("replay @ @/missing.ttt");
  EXPECT_THAT(transcript, StartsWith(R"(@/a/two.TTT:1: O won after 1 move (game ID)
@/a/two.TTT:3: O won by resignation after 1 move (game ID)
@/b.txt:2: EXPECTATION_FAILED: expected a draw, but found: O to move after 1 move (game ID)
@/c.csv: O to move after 1 move (game ID)
4 games, 4 moves: X won 0, O won 2, 0 drawn, 1 in progress, 1 failed; 2 unreadable files.
! @/a/bad.ttt:2: )"));
  EXPECT_THAT(transcript, EndsWith("! @/missing.ttt: No such file or directory\nexit 2\n"));
}

TEST_F(CliTest, ReplayRefusesAFolderWithoutScripts) {
  EXPECT_THAT(Transcript("replay @"), AllOf(StartsWith("! @: no scripts"), EndsWith("exit 2\n")));
}

TEST_F(CliTest, ReplayLeavesTheServerWhereTheGameStopped) {
  const std::pair<std::string, std::string> cases[] = {
      {"0 0\n0 0\n1 1 O\n", R"({"reason":"CELL_OCCUPIED","move":2,"line":2})"},
      {"0 0\nexpect winner 1\n1 1\n", R"({"reason":"EXPECTATION_FAILED","move":1,"line":2})"},
      {"size 1\n0 0\nexpect winner 0\n0 0\n",
       R"({"reason":"EXPECTATION_FAILED","move":1,"line":3})"},
      {"0 0\nresign 2\n1 1\n", R"({"reason":"GAME_OVER","move":2,"line":3})"}};
  for (const auto& [script, error] : cases) {
    const Finished replay = RunToEnd(Cli({"replay", "--json", "-"}, script));
    EXPECT_EQ(replay.exit_status, 1);
    EXPECT_THAT(replay.output, EndsWith(R"("move_count":1,"error":)" + error + "}\n"));
    const std::vector<std::string> quoted = absl::StrSplit(replay.output, '"');
    EXPECT_THAT(Transcript("show " + quoted.at(7)), EndsWith("after 1 move.\n"));
  }
}

TEST_F(CliTest, ReplayResolvesOmittedPlayersUnderEveryTurnOrder) {
  const auto marks = [&](const std::string& turns, const std::string& script) {
    std::string text = Transcript("replay - --turns " + turns, script);
    text = text.substr(text.find("\n0 ") + 3, 9);
    return absl::StrReplaceAll(text, {{" ", ""}, {"(", ""}, {")", ""}});
  };
  EXPECT_EQ(marks("alternate", "0 0\n0 1\n0 2\n"), "XOX");
  EXPECT_EQ(marks("alternate", "0 0 O\n0 1\n0 2\n"), "OXO");
  EXPECT_EQ(marks("x-first", "0 0\n0 1\n0 2\n"), "XOX");
  EXPECT_EQ(marks("o-first", "0 0\n0 1\n0 2\n"), "OXO");
  EXPECT_EQ(marks("free", "0 0\n0 1\n0 2 O\n"), "XXO");
}

TEST_F(CliTest, ReplayFlagsSupplyOnlyWhatTheFileLeavesOut) {
  EXPECT_THAT(Transcript("replay - --size 9 --win 4 --exact --turns free", "size 5x6\n0 0\n"),
              StartsWith("Game ID: 5x6, exactly 4 in a row, free turns\n"));
  const std::string twice = R"(["TicTacToe","move","move"] [[3],[0,0,1],[0,1,1]])";
  EXPECT_THAT(Transcript("replay -", twice), EndsWith("after 2 moves.\n"));
  EXPECT_THAT(Transcript("replay - --turns alternate", twice), HasSubstr("NOT_YOUR_TURN"));
}

TEST_F(CliTest, ReplaySplitsALongGameIntoBatches) {
  std::string script = "size 50\n";
  for (int move = 0; move <= 49 * 50; ++move) {
    absl::StrAppend(&script, move / 50, " ", move % 50, "\n");
  }
  EXPECT_THAT(Transcript("replay -", script), EndsWith("X won after 2451 moves.\n"));
}

TEST_F(CliTest, ReplayKeepsTheOrderOfManyGames) {
  std::string script;
  std::string expected;
  for (int game = 0; game < 300; ++game) {
    absl::StrAppend(&script, "size 1\n0 0 ", game % 2 + 1, "\n");
    absl::StrAppend(&expected, "-:", game * 2 + 1, game % 2 == 0 ? ": X" : ": O",
                    " won after 1 move (game ID)\n");
  }
  EXPECT_EQ(Transcript("replay -", script),
            expected + "300 games, 300 moves: X won 150, O won 150, 0 drawn.\n");
}

TEST_F(CliTest, ReplayEscapesFileNames) {
  folder_.Write("é\x1b\x7f\xc2\x9b\xff.ttt", "0 0\n---\n0 0\n");
  EXPECT_THAT(Transcript("replay @"), StartsWith(R"(@/é\x1b\x7f\xc2\x9b\xff.ttt:1: )"));
  EXPECT_THAT(Transcript("replay @ --json"),
              StartsWith("{\"file\":\"@/\\u00e9\\u001b\\u007f\\u009b\\ufffd.ttt\""));
}

}  // namespace
}  // namespace tictactoe::test
