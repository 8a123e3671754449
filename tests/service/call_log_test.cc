// --log-calls.

#include <csignal>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Stops the server, so that its log is whole.
std::vector<std::string> CallLines(ServerProcess& server) {
  server.Stop(SIGTERM);
  std::vector<std::string> lines = absl::StrSplit(server.log(), '\n');
  std::erase_if(lines,
                [](const std::string& line) { return !absl::StrContains(line, " event=call "); });
  return lines;
}

TEST(CallLog, ARefusedMoveIsFoundByItsRequestIdHoweverItCame) {
  GuardedServer server({"--store=memory", "--log-calls=failed", kAnyHttpPort});
  ASSERT_THAT(server.As(kApiKey).Create(GameForEverySecret("g")), Succeeds());
  const auto ada = [&](const std::string& id) {
    return Caller(server.process.address(), kKeyOfAda,
                  {.headers = {{"x-request-id", id}, {"traceparent", "00-ab-cd-01"}}});
  };
  ASSERT_THAT(ada("unary").Move(MoveOf("g", 9, 0, 1)), IsRefused("CELL_OFF_BOARD"));
  ASSERT_THAT(ada("batch").Play({MoveOf("g", 0, 0, 1), MoveOf("g", 1, 1, 1), MoveOf("g", 1, 1, 1)}),
              Succeeds());
  const std::string headers =
      absl::StrCat("Authorization: Bearer ", kApiKey, "\r\nX-Request-Id: web\r\n");
  EXPECT_EQ(Ask(server.process,
                Post("Move", R"({"gameId": "g", "row": 0, "col": 0, "player": 2})", headers))
                .status,
            400);
  EXPECT_EQ(Ask(server.process, Post("Move", "{", headers)).status, 400);

  EXPECT_THAT(
      CallLines(server.process),
      ElementsAre(
          ContainsRegex(
              R"(level=warning event=call rpc="Move" game_id="g" key="ada" peer="ipv4:127.0.0.1:[0-9]+")"
              R"( reason="CELL_OFF_BOARD" duration_ms="[0-9.]+" request_id="unary" traceparent="00-ab-cd-01"$)"),
          ContainsRegex(
              R"(rpc="Play" game_id="g" .* reason="NOT_YOUR_TURN" .* request_id="batch")"),
          ContainsRegex(
              R"(game_id="g" key="" peer="http:.* reason="CELL_OCCUPIED" .* request_id="web")"),
          ContainsRegex(R"(reason="INVALID_REQUEST" .* request_id="web")")));
}

TEST(CallLog, HoldsNoSecretAndNoForgedField) {
  GuardedServer server({"--store=memory", "--log-calls=all"});
  const std::string id = server.As(kApiKey).Create(GameForEverySecret("")).value().game_id();
  ASSERT_THAT(server.As(kTokenOfX).Move(MoveOf(id, 0, 0, 1)), Succeeds());
  ASSERT_THAT(server.As("wrong-0123456789").Get(id), IsRefused("BAD_CREDENTIALS"));
  const Caller forger(server.process.address(), kApiKey,
                      {.headers = {{"x-request-id", R"(\" key="root)"},
                                   {"traceparent", std::string(5000, 't')},
                                   {"tictactoe-peer", "elsewhere"}}});
  ASSERT_THAT(forger.Get("a\"\nlevel=error"), IsRefused("INVALID_REQUEST"));

  const std::vector<std::string> lines = CallLines(server.process);
  EXPECT_THAT(lines,
              ElementsAre(HasSubstr("level=info event=call rpc=\"CreateGame\" game_id=\"" + id),
                          HasSubstr("reason=\"OK\""), HasSubstr("BAD_CREDENTIALS"),
                          AllOf(HasSubstr(R"(game_id="a\"\nlevel=error" key="" peer="ipv4)"),
                                HasSubstr(R"(request_id="\\\" key=\"root" )"),
                                testing::SizeIs(testing::Lt(600)))));
  EXPECT_THAT(server.process.log(), Not(HasSubstr("0123456789")));
}

TEST(CallLog, SlowTakesACallThatWaitedButNoStreamThatWasLeft) {
  const TestDatabase database("postgresql");
  ServerProcess server({database.flag(), "--log-calls=slow"});
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  database.Sql(
      "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM "
      "pg_sleep(0.15); RETURN NULL; END $$;"
      "CREATE TRIGGER dawdle AFTER INSERT ON tictactoe_entries EXECUTE FUNCTION dawdle()");
  v1::WatchGameResponse news;
  std::unique_ptr<Stream> watch = caller.Watch("g");
  ASSERT_TRUE(watch->Read(news));
  watch.reset();
  ASSERT_THAT(caller.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_THAT(CallLines(server),
              AllOf(testing::Contains(ContainsRegex("rpc=\"Move\".* reason=\"OK\"")),
                    testing::Each(Not(HasSubstr("WatchGame")))));
}

TEST(CallLog, AReadWhoseCallerHasGoneIsCancelled) {
  const TestDatabase database("postgresql");
  const FaultyProxy distance(database.address(), std::chrono::milliseconds(50));
  const ServerProcess server({"--store=" + database.LocationThrough(distance.address()),
                              "--log-calls=failed", kAnyHttpPort});
  ASSERT_THAT(Caller(server.address()).Create("game_id: 'g'"), Succeeds());
  // On a busy machine, the time may be up before the call has even arrived.
  EXPECT_TRUE(Eventually([&] {
    Ask(server, Post("GetGame", R"({"gameId": "g"})", "Connect-Timeout-Ms: 50\r\n"));
    return testing::Value(server.log(), ContainsRegex(R"(rpc="GetGame" .* reason="CANCELLED")"));
  }));
}

}  // namespace
}  // namespace tictactoe::test
