// The commands and boards of gravity, renju, take-backs and endings.

#include "tests/client/cli/cli_fixture.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(CliTest, OtherOptionsAdjustAPresetInEitherOrder) {
  const auto rules_of = [&](const std::string& options) {
    return Transcript("show " + Transcript("new " + options).substr(0, 12));
  };
  EXPECT_THAT(rules_of("--game connect-four"), StartsWith("Game ID: 6x7, 4 in a row, gravity\n"));
  EXPECT_THAT(rules_of("--win 5 --game connect-four --size 8"),
              StartsWith("Game ID: 8x8, 5 in a row, gravity\n"));
  EXPECT_THAT(rules_of("--game tictactoe --size 4"), StartsWith("Game ID: 4x4, 4 in a row\n"));
  EXPECT_THAT(rules_of("--game gomoku --illegal-loses --opening h8 --total 1h --outage-grace 30s"),
              StartsWith("Game ID: 15x15, 5 in a row, X first, illegal moves lose, an opening of 1 "
                         "move, 1h each, 30s outage grace\n"));
  EXPECT_THAT(rules_of("--per-move 1m --untimed-first-move"),
              StartsWith("Game ID: 3x3, 3 in a row, X first, 1m a move, first moves untimed\n"));
}

TEST_F(CliTest, DropsAndUndoes) {
  Transcript("new --id demo --size 2x3 --win 3 --gravity");
  Transcript("drop demo 1");
  EXPECT_EQ(Transcript("drop demo 1"),
            "  0  1  2\n  . (O) .\n  .  X  .\nX to move after 2 moves.\n");
  EXPECT_EQ(Transcript("drop demo 1"), "! tictactoe: COLUMN_FULL: col 1 is full\nexit 1\n");
  EXPECT_EQ(Transcript("undo demo"),
            "  0  1  2\n  .  .  .\n  . (X) .\nO to move after 1 move (1 taken back).\n");
  EXPECT_THAT(Transcript("undo demo 2"),
              AllOf(HasSubstr("CANNOT_TAKE_BACK"), EndsWith("exit 1\n")));
}

TEST_F(CliTest, LettersCountRowsFromTheBottom) {
  Transcript("new --id demo --game renju --size 5 --opening a1");
  EXPECT_EQ(Transcript("move demo B4 o"), R"(   a  b  c  d  e
5  .  .  .  .  .
4  . (O) .  .  .
3  .  .  .  .  .
2  .  .  .  .  .
1  X  .  .  .  .
X to move after 2 moves.
)");
  EXPECT_THAT(Transcript("move demo a1"), HasSubstr("CELL_OCCUPIED: a1 is taken"));
}

TEST_F(CliTest, EndingsShowWithTheirNotesAsText) {
  for (const std::string id : {"a", "b", "c"}) Transcript("new --size 1x2 --win 2 --id " + id);
  EXPECT_EQ(Transcript("end a draw"), "Drawn by agreement.\n");
  EXPECT_EQ(Transcript("end b forfeit x --note late"), "O won by forfeit: late.\n");
  Transcript("move c 0 1");
  Transcript("undo c");
  Transcript("end c abort --note \x1b[2J");
  EXPECT_THAT(Transcript("watch c"), EndsWith("  1. X (0, 1)\n  2. X (0, 1) taken back\n   0  1\n0 "
                                              " .  .\nAborted (1 taken back): \\x1b[2J.\n"));
  EXPECT_THAT(Transcript("list --state aborted"), testing::MatchesRegex("c [^\n]*Aborted[^\n]*\n"));
}

TEST_F(CliTest, ReplayShowsTheOpeningTakeBacksAndALosingMove) {
  const std::string script = "size 1x4\nwin 3\nopening 0,0\n0 1\nundo\n0 0\n0 3";
  EXPECT_EQ(Transcript("replay --illegal-loses -", script),
            R"(Game ID: 1x4, 3 in a row, X first, illegal moves lose, an opening of 1 move
  1. X (0, 0)
  2. O (0, 1) -> 0
  3. O (0, 1) taken back

   0  1  2  3
0 (X) .  .  .
X won by O's illegal move after 1 move (1 taken back): CELL_OCCUPIED: (0, 0) is taken by player 1.
! -:7: GAME_OVER: player 1 has won by the other's illegal move
exit 1
)");
  EXPECT_THAT(Transcript("replay --json --illegal-loses -", script),
              HasSubstr(R"("outputs":[0,1],"state":"won","winner":1,"move_count":3)"));
  EXPECT_THAT(Transcript("replay --json -", "end abort"), HasSubstr(R"("state":"aborted")"));
}

}  // namespace
}  // namespace tictactoe::test
