#include "tests/client/cli/cli_fixture.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

TEST_F(CliTest, ReplayWarnsOnStandardErrorAndStillSucceeds) {
  EXPECT_THAT(
      Transcript("replay --json -", "Grid: 5x5\nwho,row,col\nWhite,1,1\n"),
      AllOf(HasSubstr("}\n! -:1: warning: \"Grid: 5x5\" was skipped"), Not(HasSubstr("exit"))));
}

TEST_F(CliTest, ReplaySuggestsTheOptionThatAFileNeeds) {
  EXPECT_THAT(Transcript("replay -", "2 2\n3 1\n"),
              HasSubstr("outside 0..2; if the file counts from 1, pass --from-one"));
  EXPECT_THAT(Transcript("replay - --from-one", "2 2\n3 1\n"), HasSubstr("2. O (2, 0) -> 0"));
  EXPECT_THAT(Transcript("replay - --from-one", "4 1\n"),
              HasSubstr("(counting from 0, unlike the file)"));
  EXPECT_THAT(Transcript("replay -", "0 0\n3 1\n"),
              AllOf(HasSubstr("--size"), Not(HasSubstr("--from-one"))));
  EXPECT_THAT(Transcript("replay -", "1213141\n"), EndsWith("pass --game connect-four\nexit 2\n"));
  EXPECT_THAT(Transcript("replay - --game connect-four", "1213141\n"),
              EndsWith("X won after 7 moves.\n"));
}

TEST_F(CliTest, AFoldersOtherJsonFailsNothingButADamagedGameDoes) {
  folder_.Write("a.JSONL", "{\"row\": 0, \"col\": 0}\n");
  folder_.Write("b.sgf", "(;GM[4];B[aa])");
  folder_.Write("go.sgf", "(;GM[1];B[aa])");
  folder_.Write("package.json", R"({"name": "tool"})");
  EXPECT_THAT(Transcript("replay @"),
              AllOf(HasSubstr("2 games, 2 moves"),
                    EndsWith("! @/package.json: warning: skipped, as it holds no game\n")));
  EXPECT_THAT(Transcript("replay @/package.json"), EndsWith("exit 2\n"));
  folder_.Write("cut.json", "[[0, 0], [1,");
  EXPECT_THAT(Transcript("replay @"), EndsWith("exit 2\n"));
}

TEST_F(CliTest, ReplayEndsAGameAsItsFileSaysWhereThatSaysHow) {
  const std::pair<const char*, const char*> cases[] = {
      {"(;RE[W+R];B[aa])", "O won by resignation after 1 move.\n"},
      {"(;RE[W+T];B[aa])", "O won by forfeit after 1 move: W+T.\n"},
      {"(;RE[0];B[aa])", "by agreement after 1 move: 0.\n"},
      {"(;RE[Void];B[aa])", "after 1 move: Void.\n"},
      {"(;RE[W+];B[aa])", "O to move after 1 move.\n"},
      {"moves,result\na1,X resigned", "O won by resignation after 1 move.\n"},
      {"moves,winner\na1,O",
       "expected O to have won, but found: O to move after 1 move\nexit 1\n"}};
  for (const auto& [file, ending] : cases)
    EXPECT_THAT(Transcript("replay -", file), EndsWith(ending));
  EXPECT_THAT(Transcript("replay - --win 1", "(;RE[W+R];B[aa])"), HasSubstr("EXPECTATION_FAILED"));
}

TEST_F(CliTest, ExportWritesPsqAndSgfThatReplayTheSame) {
  ASSERT_EQ(RunToEnd(Cli({"new", "--id=g", "--renju", "--size=7x9", "--opening=a1", "--x=1,2",
                          "--o=a]\\\nb"}))
                .exit_status,
            0);
  for (const std::string line : {"move g 0 0", "undo g", "move g 0 8", "resign g X"})
    Transcript(line);
  const std::string psq = RunToEnd(Cli({"export", "g", "--format", "psq"})).output;
  const std::string sgf = RunToEnd(Cli({"export", "g", "--format", "sgf"})).output;
  EXPECT_EQ(psq, "Piskvorky 9x7, 11:11, 0\n1,7,0\n9,1,0\nBlack 1 2\na]\\\\x0ab\n-1\n2,Renju\n");
  EXPECT_EQ(sgf,
            "(;FF[4]GM[4]CA[UTF-8]SZ[9:7]RU[Renju]GN[g]PB[1,2]PW[a\\]\\\\\\\\x0ab]RE[W+R]\n;B[ag];"
            "W[ia])\n");
  for (const std::string& record : {psq, sgf}) {
    EXPECT_THAT(Transcript("replay -", record),
                testing::StartsWith("Game ID: 7x9, 5 in a row, renju, X first\n  1. X (6, 0) -> "
                                    "0\n  2. O (0, 8) -> 0\n\n"));
  }
  EXPECT_THAT(
      Transcript("export g --format psq"),
      AllOf(HasSubstr("taken back are left out"), HasSubstr("can't say how this game ended")));
}

TEST_F(CliTest, ExportRefusesWhatAFormatCannotHold) {
  const std::array<std::string, 3> cases[] = {{"--size 3", "psq", "five in a row"},
                                              {"--game gomoku --gravity", "sgf", "no gravity"},
                                              {"--game gomoku --size 53", "sgf", "at most 52"},
                                              {"--game gomoku --turns o-first", "psq", "X to open"},
                                              {"--game gomoku --turns free", "sgf", "take turns"}};
  for (const auto& [rules, format, reason] : cases) {
    for (const std::string& line :
         std::vector<std::string>{"delete g", "new --id g " + rules, "move g 0 0", "move g 0 1"})
      Transcript(line);
    EXPECT_THAT(Transcript("export g --format " + format),
                AllOf(testing::StartsWith("! "), HasSubstr(reason), EndsWith("exit 1\n")));
  }
}

}  // namespace
}  // namespace tictactoe::test
