
#include "tests/client/cli/cli_fixture.h"
#include "tests/support/guarded_server.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

TEST_F(CliTest, NamesShowAsTextWhereverAGameDoes) {
  Transcript("new --id demo --x Zoë --o b\x1b");
  for (const char* line : {"move demo 0 0", "undo demo", "show demo", "play demo", "export demo",
                           "list --player Zoë"}) {
    EXPECT_THAT(Transcript(line), HasSubstr("Zoë (X) v b\\x1b (O)")) << line;
  }
  EXPECT_EQ(Transcript("list --player zoe"), "");
  EXPECT_THAT(Transcript("new --x alone"),
              AllOf(HasSubstr("both --x and --o"), EndsWith("exit 2\n")));
}

TEST_F(CliTest, StandingsAreATable) {
  EXPECT_EQ(Transcript("standings"), "No finished games with players.\n");
  Transcript("new --id a --x ada --o b\x1b --label cup=1");
  Transcript("new --id b --x ada --o cy");
  Transcript("resign a O");
  Transcript("end b draw");
  EXPECT_EQ(Transcript("standings"), R"(  Points     Won   Drawn    Lost  Player
     1.5       1       1       0  ada
     0.5       0       1       0  cy
     0.0       0       0       1  b\x1b
)");
  EXPECT_THAT(Transcript("standings --limit 1"), EndsWith("ada\n"));
  EXPECT_EQ(Transcript("standings --json --label cup=1 --player ada"),
            R"({"standings":[{"player":"ada","wins":1,"draws":0,"losses":0}]})"
            "\n");
}

TEST_F(CliTest, FollowPrintsWhatHappensFromNowOn) {
  Transcript("new --id old");
  Transcript("resign old X");
  Process follow(Cli({"list", "--follow", "--state", "won", "--limit", "1"}));
  // Nothing tells when it has begun to follow.
  for (int game = 0; follow.Running(); ++game) {
    ASSERT_LT(game, 1000);
    Transcript(absl::StrCat("new --id new", game));
    Transcript(absl::StrCat("resign new", game, " O"));
  }
  EXPECT_EQ(follow.Wait(), 0);
  EXPECT_THAT(follow.output(), MatchesRegex("new[^\n]*X won by resignation\n"));
}

TEST_F(CliTest, SeatsGivesTokensThatWork) {
  const ServerProcess guarded(
      {"--store=memory", "--api-keys-file=" + folder_.Write("keys", "key")});
  const auto as = [&](const std::string& secret, const std::string& line) {
    return Transcript(line + " --server " + guarded.address() + " --token " + secret);
  };
  const std::vector<std::string> words =
      absl::StrSplit(as("key", "new --id demo --seats"), absl::ByAnyChar(" \n"));
  ASSERT_THAT(words, testing::ElementsAre("demo", "X", "token:", testing::_, "O",
                                          "token:", testing::_, "Watch", "token:", testing::_, ""));
  EXPECT_THAT(as(words[3], "move demo 0 0"), EndsWith("O to move after 1 move.\n"));
  EXPECT_THAT(as(words[9], "move demo 1 1"), HasSubstr("NOT_YOUR_SEAT"));
  EXPECT_THAT(as(words[6], "move demo 1 1"), EndsWith("X to move after 2 moves.\n"));
  EXPECT_THAT(as(words[9], "show demo"), StartsWith("Game demo"));
  EXPECT_THAT(
      as("key", "new --seats --json"),
      MatchesRegex(R"(\{"game":.*,"seat_tokens":\["\w{32}","\w{32}"\],"watch_token":"\w{32}"\}.)"));
}

TEST_F(CliTest, AKeyCrossesANetworkWithoutTlsOnlyWhenTold) {
  const GuardedServer server;
  // Linux takes this address for its own, but the client can't know that.
  const std::string address =
      absl::StrReplaceAll(server.process.address(), {{"127.0.0.1", "0.0.0.0"}});
  const auto run = [&](std::vector<std::string> arguments, const std::string& variable) {
    Command command = Cli(std::move(arguments));
    command.environment = {"TICTACTOE_SERVER=" + address, absl::StrCat("TICTACTOE_TOKEN=", kApiKey),
                           "no_grpc_proxy=0.0.0.0", "TICTACTOE_PLAINTEXT=" + variable};
    return RunToEnd(command);
  };
  for (const char* variable : {"", "false"}) {
    const Finished refused = run({"new"}, variable);
    EXPECT_THAT(refused.errors, testing::ContainsRegex("--tls.*--plaintext"));
    EXPECT_EQ(refused.exit_status, 2);
  }
  EXPECT_THAT(server.Metrics(), testing::Not(testing::HasSubstr("CreateGame")));
  EXPECT_EQ(run({"new", "--plaintext"}, "").exit_status, 0);
  EXPECT_EQ(run({"new"}, "true").exit_status, 0);
  EXPECT_EQ(run({"completion"}, "").exit_status, 0);
}

}  // namespace
}  // namespace tictactoe::test
