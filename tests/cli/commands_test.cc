#include <csignal>

#include "absl/strings/match.h"
#include "tests/cli/cli_fixture.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(CliTest, PlaysAGameMoveByMove) {
  EXPECT_EQ(Transcript("new --id demo --size 2x3 --turns o-first"), "demo\n");
  EXPECT_EQ(Transcript("move demo 1 2"), R"(   0  1  2
0  .  .  .
1  .  . (O)
X to move after 1 move.
)");
  EXPECT_THAT(Transcript("move demo 0 0 x"), EndsWith("O to move after 2 moves.\n"));
  EXPECT_THAT(Transcript("move demo 0 1"), EndsWith("O won after 3 moves.\n"));
  EXPECT_EQ(Transcript("show demo"), R"(Game demo: 2x3, 2 in a row, O first
   0  1  2
0  X {O} .
1  .  . [O]
O won after 3 moves.
)");
}

TEST_F(CliTest, ARefusalExitsWith1) {
  Transcript("new --id demo");
  EXPECT_THAT(Transcript("move demo -1 0"),
              AllOf(StartsWith("! tictactoe: CELL_OFF_BOARD: "), EndsWith("exit 1\n")));
  EXPECT_THAT(Transcript("watch other"), AllOf(HasSubstr("GAME_NOT_FOUND"), EndsWith("exit 1\n")));
  EXPECT_THAT(Transcript("new --size 1001 --json"),
              AllOf(StartsWith(R"({"error":{"reason":"INVALID_RULES",)"), EndsWith("exit 1\n")));
}

TEST_F(CliTest, BadUsageExitsWith2) {
  for (const char* line : {"", "dance", "replay", "move demo 1", "move demo one 1", "show \xff",
                           "move demo 1 1 3", "new --size 0", "new --size 3x", "new --win 0",
                           "new --turns sometimes", "health --server ,", "health health"}) {
    EXPECT_THAT(Transcript(line), AllOf(StartsWith("! tictactoe: "), EndsWith("exit 2\n"))) << line;
  }
}

TEST_F(CliTest, HasHelpAndAVersion) {
  EXPECT_THAT(Transcript("--version"), testing::MatchesRegex("tictactoe [0-9.]+\n"));
  EXPECT_THAT(Transcript("--help"), HasSubstr("Examples:"));
  EXPECT_THAT(Transcript("move --help"), HasSubstr("Example: tictactoe move"));
}

TEST_F(CliTest, AnUnreachableServerExitsWith3AndSaysHowToStartOne) {
  const std::string address = "127.0.0.1:" + std::to_string(FreePort());
  for (const char* command : {"health", "new", "show a", "move a 0 0", "watch a", "replay -"}) {
    EXPECT_EQ(Transcript(absl::StrCat(command, " --server ", address), "0 0\n---\n1 1\n"),
              "! tictactoe: can't connect to " + address +
                  "\n! Start a server with `tictactoe-server`, or name one with --server "
                  "HOST:PORT.\nexit 3\n");
  }
  EXPECT_EQ(Transcript("--server " + address + "," + server_.address() + " health"), "serving\n");
}

TEST_F(CliTest, JsonHasProtoNamesAndZeroValues) {
  EXPECT_EQ(Transcript("--json health"), "{\"status\":\"SERVING\"}\n");
  EXPECT_THAT(Transcript("new --id demo --json"), HasSubstr(R"("game_id":"demo")"));
  EXPECT_THAT(Transcript("--json move demo 0 0"),
              AllOf(HasSubstr(R"("winner":0)"), HasSubstr(R"("move_count":1)")));
  EXPECT_THAT(Transcript("show demo --json"), HasSubstr(R"("board":["X..","...","..."])"));
}

TEST_F(CliTest, ShowsAWindowOfAHugeBoard) {
  Transcript("new --id huge --size 1000 --win 5");
  Transcript("move huge 0999 500");
  const std::string shown = Transcript("show huge");
  EXPECT_THAT(shown, HasSubstr("Showing rows 957..999 and columns 485..514 of 1000x1000."));
  EXPECT_THAT(shown, HasSubstr("(X)"));
}

TEST_F(CliTest, WatchFollowsAGameToItsEnd) {
  Transcript("new --id demo --size 2");
  Transcript("move demo 0 0");
  Process watch(Cli({"watch", "demo"}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(watch.output(), "1. X"); }));
  Transcript("move demo 0 1");
  Transcript("move demo 1 0");
  EXPECT_EQ(watch.Wait(), 0);
  EXPECT_EQ(watch.output(), R"(Game demo: 2x2, 2 in a row
  1. X (0, 0)
  2. O (0, 1)
  3. X (1, 0)
   0  1
0 [X] O
1 {X} .
X won after 3 moves.
)");
  EXPECT_THAT(Transcript("watch demo --json"),
              HasSubstr(R"("move_number":3,"row":1,"col":0,"player":1)"));
}

TEST_F(CliTest, WatchResumesQuietlyAndFindsThatARestartLostTheGame) {
  Transcript("new --id demo");
  Process watch(Cli({"watch", "demo", "--json"}));
  ASSERT_TRUE(Eventually([&] { return !watch.output().empty(); }));
  server_.Stop(SIGKILL);
  server_.Start();
  EXPECT_EQ(watch.Wait(), 1);
  EXPECT_THAT(watch.errors(), StartsWith("tictactoe: GAME_NOT_FOUND"));
}

}  // namespace
}  // namespace tictactoe::test
