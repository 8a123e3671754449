#include <algorithm>
#include <csignal>

#include "absl/strings/match.h"
#include "tests/client/cli/cli_fixture.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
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
  for (const char* line : {"",
                           "dance",
                           "replay",
                           "move demo 1",
                           "move demo one 1",
                           "show \xff",
                           "move demo 1 1 3",
                           "move demo h8 3",
                           "move demo h8 X O",
                           "drop demo",
                           "undo demo 0",
                           "end demo",
                           "end demo forfeit",
                           "end demo draw X",
                           "end demo abort --note \xff",
                           "new --game chess",
                           "new --opening h8,i",
                           "new --size 0",
                           "new --size 3x",
                           "new --win 0",
                           "new --turns sometimes",
                           "health --server ,",
                           "health health",
                           "resign demo",
                           "hint demo --level hard",
                           "hint demo --seed x",
                           "list --limit 0",
                           "list --state lost",
                           "new --total 5",
                           "new --total=-1s",
                           "new --per-move inf",
                           "new --label a",
                           "new --label =b",
                           "new --label a=1 --label a=2",
                           "new --bot O",
                           "new --bot Z=easy",
                           "new --bot O=easy --bot 2=best",
                           "new --seed 1",
                           "offer demo draw",
                           "offer demo peace X",
                           "answer demo maybe X",
                           "play demo --size 4",
                           "play --as 3"}) {
    EXPECT_THAT(Transcript(line), AllOf(StartsWith("! tictactoe: "), EndsWith("exit 2\n"))) << line;
  }
}

TEST_F(CliTest, AnErrorInUsageNamesItsCause) {
  EXPECT_THAT(Transcript("hint demo --level hard"),
              HasSubstr("--level can't be 'hard'. Give one of random|easy|medium|best"));
  EXPECT_THAT(Transcript("play demo --size 4"), HasSubstr("--size excludes ID"));
  EXPECT_THAT(Transcript("resign demo"), HasSubstr("PLAYER is required"));
}

TEST_F(CliTest, OptionsAdjustAPresetInAnyOrderAndNumbersAreDecimal) {
  Transcript("new --id demo --win 010 --size 12 --exact --game connect-four");
  EXPECT_THAT(Transcript("show demo"),
              StartsWith("Game demo: 12x12, exactly 10 in a row, gravity"));
}

TEST_F(CliTest, HasHelpAndAVersion) {
  EXPECT_THAT(Transcript("--version"), MatchesRegex("tictactoe [0-9.]+\n"));
  EXPECT_THAT(Transcript("--help"), HasSubstr("Examples:"));
  EXPECT_THAT(Transcript("move --help"), HasSubstr("Example: tictactoe move"));
}

TEST_F(CliTest, AnUnreachableServerExitsWith3AndSaysHowToStartOne) {
  const std::string address = "127.0.0.1:" + std::to_string(FreePort());
  for (const char* command : {"health", "new", "show a", "move a 0 0", "watch a", "replay -",
                              "play", "list", "export a"}) {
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

TEST_F(CliTest, HintsResignsAndDeletes) {
  Transcript("new --id demo --turns free");
  for (const char* move : {"0 0 X", "0 1 X", "2 0 O", "2 1 O"})
    Transcript(absl::StrCat("move demo ", move));
  EXPECT_EQ(Transcript("hint demo"), "0 2\n! With best play, it wins.\n");
  EXPECT_EQ(Transcript("hint demo O --level best --seed -7 --json"),
            "{\"cell\":{\"row\":2,\"col\":2},\"outcome\":\"OUTCOME_WIN\"}\n");
  EXPECT_EQ(Transcript("resign demo x"), "O won by resignation after 4 moves.\n");
  EXPECT_THAT(Transcript("resign demo x --json"), HasSubstr(R"("winner":2)"));
  EXPECT_THAT(Transcript("hint demo"), AllOf(HasSubstr("GAME_OVER"), EndsWith("exit 1\n")));
  EXPECT_EQ(Transcript("delete demo"), "Deleted game demo.\n");
  EXPECT_THAT(Transcript("delete demo"), AllOf(HasSubstr("GAME_NOT_FOUND"), EndsWith("exit 1\n")));
  Transcript("new --id demo");
  EXPECT_EQ(Transcript("delete demo --json"), "{}\n");
}

TEST_F(CliTest, ShowsClocksAndLabelsAsText) {
  Transcript(
      "new --id demo --size 1x2 --win 2 --per-move 90s --total 5m --increment 2s --start-delay 1h "
      "--label z=a=b --label é\x1b=\n\xc2\x9b --label empty=");
  EXPECT_EQ(Transcript("move demo 0 0"), R"(   0  1
0 (X) .
O to move after 1 move.
Time left: X 5m2s, O 5m, 1m30s for this move.
)");
  const std::string heading =
      R"(Game demo: 1x2, 2 in a row, X first, 1m30s a move, 5m each + 2s, 1h start delay
Labels: empty=, z=a=b, é\x1b=\x0a\xc2\x9b
)";
  Transcript("resign demo O");
  for (const char* line : {"show demo", "watch demo"}) {
    EXPECT_THAT(Transcript(line),
                AllOf(StartsWith(heading), EndsWith("Time left: X 5m2s, O 5m.\n")));
  }
  EXPECT_THAT(Transcript("list"), EndsWith("z=a=b, é\\x1b=\\x0a\\xc2\\x9b\n"));
  EXPECT_THAT(Transcript("new --label a=\xff"),
              StartsWith(R"(! tictactoe: --label can't be 'a=\xff'. KEY=VALUE in UTF-8)"));
}

TEST_F(CliTest, ListsByStateAndLabels) {
  EXPECT_EQ(Transcript("list"), "");
  Transcript("new --id a --size 1 --label round=1 --label cup=gold");
  Transcript("new --id b --label round=1");
  Transcript("move a 0 0");
  const std::string a =
      "a +[-0-9]{10} [:0-9]{5}  1x1, 1 in a row: X won after 1 move  cup=gold, round=1\n";
  const std::string b =
      "b +[-0-9]{10} [:0-9]{5}  3x3, 3 in a row: Either player to move  round=1\n";
  EXPECT_THAT(Transcript("list"), MatchesRegex(b + a));
  EXPECT_THAT(Transcript("list --limit 1"), MatchesRegex(b));
  EXPECT_THAT(Transcript("list --state in-progress"), MatchesRegex(b));
  EXPECT_THAT(Transcript("list --label round=1 --label cup=gold"), MatchesRegex(a));
  EXPECT_THAT(Transcript("list --state won --json"), StartsWith(R"({"game_id":"a",)"));
}

TEST_F(CliTest, ListFollowsPages) {
  std::string script;
  for (int game = 0; game < 1003; ++game) script += "size 1\n---\n";
  Transcript("replay -", script);
  EXPECT_EQ(std::ranges::count(Transcript("list"), '\n'), 1003);
  EXPECT_EQ(std::ranges::count(Transcript("list --limit 1002"), '\n'), 1002);
}

TEST_F(CliTest, TrimsATokenAndNeverPrintsIt) {
  EXPECT_EQ(Transcript("new --id demo --token \tsecret\r\n"), "demo\n");
  for (const char* line : {"health --token secret\nx", "health --token secreté",
                           "health --token secret --token secret2",
                           "health --server --token=secret", "health --tls-ca --token secret"}) {
    EXPECT_THAT(Transcript(line), AllOf(Not(HasSubstr("secret")), EndsWith("exit 2\n"))) << line;
  }
  Command command = Cli({"health"});
  command.environment.emplace_back("TICTACTOE_TOKEN=a\x7f");
  EXPECT_THAT(RunToEnd(command).errors, StartsWith("tictactoe: the token must be one line"));
}

TEST_F(CliTest, ExplainsUnusableTlsSettings) {
  for (const std::string name : {"a", "b"}) {
    const Finished made = RunToEnd(
        {{"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-keyout",
          folder_.PathOf(name + ".key"), "-out", folder_.PathOf(name + ".pem")}});
    ASSERT_EQ(made.exit_status, 0) << made.errors;
  }
  folder_.Write("empty", "");
  const std::pair<std::string, std::string> cases[] = {
      {"--tls-ca @/none", "can't read the TLS CA @/none: No such file or directory"},
      {"--tls-ca @", "can't read the TLS CA @: Is a directory"},
      {"--tls-ca /dev/zero", "the TLS CA /dev/zero is over the limit of 1 MiB"},
      {"--tls-ca @/empty", "the TLS CA @/empty holds no PEM certificate"},
      {"--tls-cert @/a.pem", "the TLS certificate @/a.pem needs its key"},
      {"--tls-key @/a.key", "the TLS key @/a.key needs its certificate"},
      {"--tls-cert @/a.key --tls-key @/a.key",
       "the TLS certificate @/a.key holds no PEM certificate"},
      {"--tls-cert @/a.pem --tls-key @/a.pem",
       "the TLS key @/a.pem holds no PEM private key, or one that needs a passphrase"},
      {"--tls-cert @/a.pem --tls-key @/b.key",
       "the TLS key @/b.key doesn't match the certificate @/a.pem"}};
  for (const auto& [options, error] : cases) {
    EXPECT_EQ(Transcript("health " + options), "! tictactoe: " + error + "\nexit 2\n");
  }
  // This name may have a second address, which refuses the connection.
  const std::string by_name = absl::StrReplaceAll(server_.address(), {{"127.0.0.1", "localhost"}});
  EXPECT_THAT(Transcript("health --server " + by_name +
                         " --tls-ca @/b.pem --tls-cert @/a.pem --tls-key @/a.key"),
              AllOf(HasSubstr("the handshake failed"), HasSubstr("use TLS"),
                    Not(HasSubstr("Start a server")), EndsWith("exit 3\n")));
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
