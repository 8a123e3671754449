#include <algorithm>
#include <csignal>

#include "tests/e2e/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;

// What the server says as it refuses to start, which must be one line.
std::string Complaint(std::vector<std::string> flags, std::vector<std::string> environment = {}) {
  flags.insert(flags.begin(), {BuiltProgram("tictactoe-server"), "--listen=127.0.0.1:0"});
  const Finished run = RunToEnd({flags, std::move(environment)});
  EXPECT_NE(run.exit_status, 0);
  EXPECT_EQ(run.output, "");
  EXPECT_EQ(std::count(run.errors.begin(), run.errors.end(), '\n'), 1) << run.errors;
  return run.errors;
}

TEST(Server, ASecondOneOnTheSamePortExitsWithAnError) {
  const ServerProcess first;
  EXPECT_THAT(Complaint({"--listen=" + first.address()}), HasSubstr("the port is in use"));
  EXPECT_TRUE(Caller(first.address()).Healthy());
}

TEST(Server, ABadFlagGetsOneLine) {
  EXPECT_THAT(Complaint({"--bogus"}), HasSubstr("--bogus"));
  EXPECT_THAT(Complaint({"--threads=0"}), HasSubstr("--threads"));
  EXPECT_THAT(Complaint({"--max-games=-1"}), HasSubstr("--max-games"));
  EXPECT_THAT(Complaint({"--listen=127.0.0.1:99999"}), HasSubstr("HOST:PORT"));
  EXPECT_THAT(Complaint({}, {"TICTACTOE_THREADS=many"}), HasSubstr("--threads"));
}

TEST(Server, TakesFlagsFromTheEnvironmentAndPrintsTheRealPort) {
  Process server({{BuiltProgram("tictactoe-server"), "--store=memory"},
                  {"TICTACTOE_LISTEN=127.0.0.1:0", "TICTACTOE_MAX_GAMES=1"}});
  ASSERT_TRUE(Eventually([&] { return server.output().ends_with('\n'); }));
  const std::string line = server.output();
  ASSERT_THAT(line, testing::MatchesRegex("listening on 127.0.0.1:[1-9][0-9]+\n"));
  const Caller caller(line.substr(line.rfind(' ') + 1, line.size() - line.rfind(' ') - 2));
  EXPECT_THAT(caller.Create(""), Succeeds());
  EXPECT_THAT(caller.Create(""), IsRefused("TOO_MANY_GAMES"));
  server.Signal(SIGINT);
  EXPECT_EQ(server.Wait(), 0);
}

}  // namespace
}  // namespace tictactoe::test
