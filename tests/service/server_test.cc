#include <google/protobuf/wrappers.pb.h>

#include <csignal>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/support/eventually.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;

TEST(Server, ASecondOneOnTheSamePortExitsWithAnError) {
  const ServerProcess first;
  EXPECT_THAT(ServerComplaint({"--listen=" + first.address()}), HasSubstr("the port is in use"));
  EXPECT_THAT(ServerComplaint({"--metrics-listen=" + first.address()}),
              HasSubstr("the port is in use"));
  EXPECT_TRUE(Caller(first.address()).Healthy());
}

TEST(Server, NumbersWithALeadingZeroAreDecimal) {
  const ServerProcess server(
      {"--store=memory", "--max-games=010", "--threads=08", "--max-streams=09"});
  const Caller caller(server.address());
  for (int game = 0; game < 10; ++game) EXPECT_THAT(caller.Create(""), Succeeds());
  EXPECT_THAT(caller.Create(""), IsRefused("TOO_MANY_GAMES"));
}

// A reply's message travels in a header, and 8 KiB of those would drop the caller's connection.
TEST(Server, NoRefusalQuotesMuchOfACallersText) {
  const ServerProcess server;
  const Caller caller(server.address());
  int refusals = 0;
  const auto& service = *v1::MoveRequest::descriptor()->file()->service(0);
  for (int index = 0; index < service.method_count(); ++index) {
    const auto& type = *service.method(index)->input_type();
    for (int number = 0; number < type.field_count(); ++number) {
      const auto& field = *type.field(number);
      if (field.type() != field.TYPE_STRING && !field.is_map()) continue;
      const std::string text = "'" + std::string(20'000, '%') + "'",
                        name = absl::StrCat(field.name());
      const std::unique_ptr<google::protobuf::Message> request(
          google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
      ParseText(
          absl::StrCat(type.FindFieldByName("game_id") && name != "game_id" ? "game_id: 'g' " : "",
                       name,
                       field.is_map() ? "{ key: " + text + " value: " + text + "}" : ": " + text),
          *request);
      const absl::Status status =
          caller.Open(absl::StrCat(service.method(index)->name()), *request)->Finish();
      EXPECT_THAT(status, IsRefused("INVALID_REQUEST")) << field.full_name();
      EXPECT_LT(status.message().size(), 500) << field.full_name();
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 20);
}

TEST(Server, AnOldConnectionIsReplacedAndItsStreamsGoOn) {
  ServerProcess server(
      {"--store=memory", "--max-connection-age=200ms", "--log-calls=all", kAnyHttpPort});
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  v1::WatchGameResponse news;
  const std::unique_ptr<Stream> watch = caller.Watch("g");
  ASSERT_TRUE(watch->Read(news));
  EXPECT_TRUE(Eventually([&] {
    std::ignore = caller.Get("g");
    const std::vector<std::string> parts = absl::StrSplit(server.log(), "peer=");
    return parts.size() > 2 &&
           parts[1].substr(0, parts[1].find(' ')) != parts.back().substr(0, parts.back().find(' '));
  }));
  HttpConnection http(server);
  EXPECT_TRUE(Eventually([&] {
    return http.Ask(Post("GetGame", R"({"gameId": "g"})")).head.find("Connection: close") !=
           std::string::npos;
  }));
  EXPECT_EQ(Ask(server, Post("Move", R"({"gameId": "g", "row": 0, "col": 0, "player": 1})")).status,
            200);
  EXPECT_TRUE(watch->Read(news));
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
  EXPECT_THAT(ServerComplaint({"--listen=::1:0"}), HasSubstr("needs brackets"));
  EXPECT_THAT(ServerComplaint({"--max-connection-age=481h"}), HasSubstr("480h"));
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

// The exit status of a server that refuses to start, or 0 once it has started.
int ExitStatusOf(std::vector<std::string> flags, std::vector<std::string> environment = {}) {
  flags.insert(flags.begin(),
               {BuiltProgram("tictactoe-server"), "--store=memory", "--listen=127.0.0.1:0"});
  Process server({flags, std::move(environment)});
  EXPECT_TRUE(Eventually([&] { return !server.Running() || !server.output().empty(); }));
  server.Signal(SIGTERM);
  return server.Wait();
}

TEST(Server, WithNoKeysServesBeyondLoopbackOnlyWhenToldTo) {
  for (const std::string flag : {"--listen=", "--http-listen="}) {
    for (const char* address : {"0.0.0.0:0", "[::]:0", "0:0", "127.0.0.1.invalid:0"}) {
      ASSERT_THAT(ServerComplaint({flag + address}),
                  testing::AllOf(HasSubstr("--api-keys-file"), HasSubstr("--open")));
      EXPECT_EQ(ExitStatusOf({flag + address}), 2);
    }
    for (const char* address : {"localhost:0", "127.1.2.3:0"})
      EXPECT_EQ(ExitStatusOf({flag + address}), 0);
  }
  const std::string anywhere = "--listen=0.0.0.0:0";
  for (const char* variable : {"TICTACTOE_OPEN=", "TICTACTOE_OPEN=false", "TICTACTOE_OPEN=maybe"})
    EXPECT_EQ(ExitStatusOf({anywhere}, {variable}), 2) << variable;
  EXPECT_EQ(ExitStatusOf({anywhere}, {"TICTACTOE_OPEN=true"}), 0);
  EXPECT_EQ(ExitStatusOf({anywhere, "--open"}), 0);
  const ScratchFolder folder;
  EXPECT_EQ(ExitStatusOf({anywhere, "--api-keys-file=" + folder.Write("keys", kApiKey)}), 0);
}

TEST(Server, AMalformedStoreIsABadSettingAndOneThatIsDownIsNot) {
  const std::string url =
      absl::StrCat("--store=postgresql://u:hunter2@127.0.0.1:", FreePort(), "/d");
  const std::pair<std::string, std::string> cases[] = {
      {"--store=games.db", "sqlite:PATH"},
      {"--store=postgresql://u:hunter2/d", "USER:PASSWORD@HOST"},
      {url + "?sslmod=require", R"(parameter: "sslmod")"},
      {url + "?sslmode=sure", "sslmode"},
      {url + "?pasword=hunter2%", "an option after the ?"},
      {url + "?password=a@b?hunter2=c", "an option after the ?"},
      {url + "?password=a&hunter2=b", "an option after the ?"}};
  for (const auto& [flag, complaint] : cases) {
    EXPECT_THAT(ServerComplaint({flag}),
                testing::AllOf(HasSubstr(complaint), testing::Not(HasSubstr("hunter2"))));
    EXPECT_EQ(ExitStatusOf({flag}), 2) << flag;
  }
  EXPECT_EQ(ExitStatusOf({url}), 1);
}

TEST(Server, NamesItsStoreWithoutThePassword) {
  const TestDatabase database("postgresql");
  const std::string password = TestDatabase::kPassword;
  ServerProcess server({database.flag() + "?password=" + password});
  ASSERT_EQ(server.Stop(SIGTERM), 0);
  const std::string name = absl::StrReplaceAll(database.location(), {{":" + password, ""}});
  EXPECT_THAT(server.log(), HasSubstr("store=\"" + name + "\""));
  EXPECT_THAT(server.log(), testing::Not(HasSubstr(password)));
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
