#include <google/protobuf/wrappers.pb.h>

#include <csignal>

#include "absl/strings/str_split.h"
#include "tests/support/eventually.h"
#include "tests/support/guarded_server.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;

TEST(Server, ASecondOneOnTheSamePortExitsWithAnError) {
  const ServerProcess first;
  EXPECT_THAT(ServerComplaint({"--listen=" + first.address()}), HasSubstr("the port is in use"));
  EXPECT_TRUE(Caller(first.address()).Healthy());
}

TEST(Server, HealthKnowsItsServiceByName) {
  const ServerProcess server;
  const auto check = [&](const std::string& service) {
    return Caller(server.address())
        .Call<google::protobuf::Int32Value>(
            "/grpc.health.v1.Health/Check",
            Proto<google::protobuf::StringValue>("value: '" + service + "'"));
  };
  EXPECT_EQ(check("tictactoe.v1.GameService").value().value(), 1);
  const absl::Status unknown = check("other").status();
  EXPECT_EQ(unknown.code(), absl::StatusCode::kNotFound);
  EXPECT_EQ(unknown.GetPayload("details"), "") << "only a refusal carries an ErrorInfo";
}

TEST(Server, ReflectionDescribesItsServicesWithoutCredentials) {
  const GuardedServer server;
  const auto reflection =
      server.As("").Open("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo");
  const auto ask = [&](int field, const std::string& value) {
    v1::DeleteGameResponse message;  // It has no fields, so it keeps any as unknown ones.
    message.GetReflection()->MutableUnknownFields(&message)->AddLengthDelimited(field, value);
    EXPECT_TRUE(reflection->Write(message) && reflection->Read(message));
    return message.SerializeAsString();
  };
  constexpr int kFileContainingSymbol = 4, kListServices = 7;
  EXPECT_THAT(ask(kListServices, ""), HasSubstr("tictactoe.v1.GameService"));
  EXPECT_THAT(ask(kFileContainingSymbol, "tictactoe.v1.GameService"),
              HasSubstr("SuggestMoveRequest"));
  EXPECT_THAT(ask(kFileContainingSymbol, "grpc.health.v1.Health"), HasSubstr("NOT_SERVING"));
  EXPECT_THAT(ask(kFileContainingSymbol, "google.rpc.ErrorInfo"), HasSubstr("domain"));
}

TEST(Server, ABadFlagGetsOneLine) {
  EXPECT_THAT(ServerComplaint({"--bogus"}), HasSubstr("--bogus"));
  EXPECT_THAT(ServerComplaint({"--threads=0"}), HasSubstr("--threads"));
  EXPECT_THAT(ServerComplaint({"--max-games=-1"}), HasSubstr("--max-games"));
  EXPECT_THAT(ServerComplaint({"--cache-size=lots"}), HasSubstr("a size such as 256MiB"));
  EXPECT_THAT(ServerComplaint({"--listen=127.0.0.1:99999"}), HasSubstr("HOST:PORT"));
  EXPECT_THAT(ServerComplaint({}, {"TICTACTOE_THREADS=many"}), HasSubstr("--threads"));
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

TEST(Server, AKeysFileWithNoKeyNeverMakesAnOpenServer) {
  const ScratchFolder folder;
  const auto complaint = [&](const std::string& keys) {
    return ServerComplaint({"--api-keys-file=" + folder.Write("keys", keys)});
  };
  EXPECT_THAT(complaint(""), HasSubstr("it is empty"));
  EXPECT_THAT(complaint(" \r\n# none yet\n"), HasSubstr("it holds no key"));
  EXPECT_THAT(complaint("one\ntwo words\n"), HasSubstr("line 2"));
  EXPECT_THAT(ServerComplaint({"--api-keys-file", folder.path()}), HasSubstr("Is a directory"));
  EXPECT_THAT(ServerComplaint({}, {"TICTACTOE_API_KEYS_FILE="}), HasSubstr("--api-keys-file"));
}

TEST(Server, AMistypedFlagDoesNotShowItsPassword) {
  EXPECT_THAT(ServerComplaint({"--stroe", "postgresql://user:hunter2@127.0.0.1:1/games"}),
              testing::Not(HasSubstr("hunter2")));
}

TEST(Server, WarnsWhenItIsOpenBeyondLoopback) {
  const auto log_of = [](const std::string& host) {
    ServerProcess server({"--store=memory", "--listen=" + host + ":0"});
    server.Stop(SIGTERM);
    return server.log();
  };
  EXPECT_THAT(log_of("0.0.0.0"), HasSubstr("level=warning event=open_server"));
  EXPECT_THAT(log_of("127.0.0.1"), testing::Not(HasSubstr("warning")));
}

TEST(Server, CountsWhatItDoesAndLogsOnlyLinesOfItsOwn) {
  GuardedServer server({"--store=sqlite:games.db"});
  const Caller caller = server.As(kApiKey);
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  ASSERT_THAT(caller.Play({MoveOf("g", 0, 0, 1), MoveOf("g", 0, 0, 2), MoveOf("g", 0, 1, 2)}),
              Succeeds());
  EXPECT_THAT(server.As(kTokenOfX).Get("g\nforged"), IsRefused("BAD_CREDENTIALS"));
  const std::unique_ptr<Stream> not_utf8 = caller.Open("GetGame");
  not_utf8->WriteBytes("\x0a\x01\xff");
  not_utf8->EndWrites();
  EXPECT_THAT(not_utf8->Finish(), IsRefused("INVALID_REQUEST"));

  for (const char* line :
       {R"(tictactoe_calls_total{code="OK",rpc="CreateGame"} 1)",
        R"(tictactoe_call_seconds_count{code="UNAUTHENTICATED",rpc="GetGame"} 1)",
        R"(tictactoe_refusals_total{reason="CELL_OCCUPIED"} 1)", "tictactoe_games_in_memory 1",
        "tictactoe_commit_size_sum 3", "tictactoe_commit_seconds_count 2",
        "tictactoe_store_up 1"}) {
    EXPECT_TRUE(server.Shows(line)) << line;
  }
  ASSERT_EQ(server.process.Stop(SIGTERM), 0);
  const std::vector<std::string> log =
      absl::StrSplit(server.process.log(), '\n', absl::SkipEmpty());
  EXPECT_EQ(log.size(), 4U);  // Started, refused, stopping, stopped.
  EXPECT_THAT(log, testing::Each(testing::MatchesRegex("time=[^ ]+Z level=[a-z]+ event=.*")));
}

}  // namespace
}  // namespace tictactoe::test
