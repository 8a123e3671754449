// What the gateway says: the Connect protocol, the page, and which sites may call.

#include "absl/strings/str_join.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

MATCHER_P2(IsReply, status, text, "") {
  *result_listener << "which is " << arg.head << arg.body;
  return arg.status == status && absl::StrContains(arg.head + arg.body, text);
}

class Http : public testing::Test {
 protected:
  Http() { caller_.Create("game_id: 'g'").value(); }

  HttpReply Call(const std::string& rpc, const std::string& body, const std::string& headers = "") {
    return connection_.Ask(Post(rpc, body, headers));
  }

  ServerProcess server_{{"--store=memory", kAnyHttpPort,
                         "--http-origins=HTTPS://Friend.example:443/, http://b.example:81"}};
  Caller caller_{server_.address()};
  HttpConnection connection_{server_};
};

TEST_F(Http, CurlPlaysAGame) {
  const auto curl = [&](const std::string& rpc, const std::string& json) {
    return RunToEnd({{"curl", "-sS", "--noproxy", "*", "--json", json,
                      server_.http_address() + "/tictactoe.v1.GameService/" + rpc}})
        .output;
  };
  EXPECT_THAT(curl("CreateGame", R"({"gameId": "c", "rules": {"rows": 2}})"),
              HasSubstr(R"("winLength":2)"));
  EXPECT_THAT(curl("Move", R"({"game_id": "c", "row": 0, "col": 0, "player": 1})"),
              HasSubstr(R"("winner":0)"));
  EXPECT_THAT(curl("Move", R"({"gameId": "c", "row": 1, "col": 0, "player": 2})"),
              HasSubstr(R"("moveCount":2)"));
  EXPECT_THAT(curl("Move", R"({"gameId": "c", "row": 0, "col": 1, "player": 1})"),
              HasSubstr(R"("winner":1)"));
  EXPECT_THAT(curl("GetGame", R"({"gameId": "c"})"), HasSubstr(R"("board":["XX","O."])"));
}

TEST_F(Http, ARefusalHasConnectsStatusAndTheReason) {
  EXPECT_THAT(Call("GetGame", R"({"gameId": "absent"})"),
              AllOf(IsReply(404, R"({"code":"not_found","message":"GAME_NOT_FOUND: )"),
                    IsReply(404, R"("type":"google.rpc.ErrorInfo")")));
  EXPECT_THAT(Call("CreateGame", R"({"gameId": "g", "rules": {"rows": 4}})"),
              IsReply(409, "already_exists"));
  EXPECT_THAT(Call("Move", R"({"gameId": "g", "row": 3, "col": 0, "player": 1})"),
              IsReply(400, "CELL_OFF_BOARD"));
  EXPECT_THAT(Call("TakeBack", R"({"gameId": "g"})"), IsReply(400, "failed_precondition"));
}

TEST_F(Http, BadJsonIsAnInvalidRequestThatSaysWhatIsWrong) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "end of input"},
      {"{gameId: 'g'}", "line 1, column 2"},
      {R"({"gameId": "g"} x)", "column 17"},
      {R"({"game": "g"})", "game"},
      {R"({"gameId": 5})", "game"},
      {"[]", "not a GetGameRequest"},
      {"{\"gameId\": \"\xFF\"}", "UTF-8"},
      {std::string(100'000, '['), "16 deep"},
      {"[" + absl::StrJoin(std::vector<std::string>(30'000, "[]"), ",") + "]", "over 20,000"}};
  for (const auto& [json, cause] : cases) {
    EXPECT_THAT(Call("GetGame", json),
                AllOf(IsReply(400, "INVALID_REQUEST: "), IsReply(400, cause)));
  }
  EXPECT_THAT(Call("CreateGame", R"({"rules": {"turnOrder": "SIDEWAYS"}})"),
              IsReply(400, "SIDEWAYS"));
  EXPECT_THAT(Call("GetGame", "\xEF\xBB\xBF{\r\n\"gameId\": \"g\"}\r\n"), IsReply(200, "board"));
}

// Larger replies may be refused for lack of room, which must not happen once a game is created.
TEST_F(Http, TheLargestCreationHasASmallReply) {
  const auto longest = [](int bytes) {
    return absl::StrJoin(std::vector<std::string>(bytes, "\\u0001"), "");
  };
  std::vector<std::string> labels, opening;
  for (char key = 'a'; key < 'a' + 16; ++key)
    labels.push_back("\"" + longest(63) + key + "\": \"" + longest(256) + "\"");
  for (int i = 0; i < 1024; ++i)
    opening.push_back(absl::StrCat(R"({"row": )", 900 + i / 32, R"(, "col": )", 900 + i % 32, "}"));
  const HttpReply reply =
      Call("CreateGame", absl::StrCat(R"({"labels": {)", absl::StrJoin(labels, ","),
                                      R"(}, "players": [")", longest(64), R"(", ")", longest(63),
                                      R"("], "rules": {"rows": 1000, "opening": [)",
                                      absl::StrJoin(opening, ","), "]}}"));
  EXPECT_THAT(reply, IsReply(200, "opening"));
  EXPECT_LE(reply.body.size(), 64U << 10);
}

TEST_F(Http, WhatItDoesNotSpeakIsRefusedAsTheProtocolSays) {
  EXPECT_THAT(connection_.Ask(Post("GetGame", "{}", "", "text/plain")),
              IsReply(415, "application/json"));
  EXPECT_THAT(Call("WatchGame", "{}"), IsReply(415, "application/connect+json"));
  EXPECT_THAT(connection_.Ask(PostStream("GetGame", "{}")), IsReply(415, ""));
  EXPECT_THAT(Call("Play", "{}"), IsReply(501, "unimplemented"));
  EXPECT_THAT(connection_.Ask(PostStream("Play", "{}")),
              IsReply(200, R"({"error":{"code":"unimplemented")"));
  EXPECT_THAT(Call("GetGame", "{}", "Content-Encoding: br\r\n"), IsReply(501, "gzip"));
  EXPECT_THAT(Call("GetGame", "{}", "Connect-Protocol-Version: 2\r\n"), IsReply(400, "Version"));
  EXPECT_THAT(Call("GetGame", "{}", "Connect-Timeout-Ms: soon\r\n"), IsReply(400, "Timeout"));
  EXPECT_THAT(Call("Dance", "{}"), IsReply(404, ""));
  EXPECT_THAT(connection_.Ask("GET /tictactoe.v1.GameService/GetGame HTTP/1.1\r\n\r\n"),
              IsReply(405, "Allow: POST"));
  EXPECT_THAT(connection_.Ask(Post("ListGames", "{}", "", "Application/JSON; charset=utf-8")),
              IsReply(200, "games"));
}

std::string Gzipped(const std::string& bytes) { return RunToEnd({{"gzip"}, {}, bytes}).output; }

TEST_F(Http, ARequestMayBeGzipped) {
  const std::string header = "Content-Encoding: GZip\r\n", json = R"({"gameId": "g"})";
  const std::string gzipped = Gzipped(json);
  EXPECT_THAT(Call("GetGame", gzipped, header), IsReply(200, "board"));
  EXPECT_THAT(Call("GetGame", Gzipped(json.substr(0, 5)) + Gzipped(json.substr(5)), header),
              IsReply(200, "board"));
  for (const std::string& empty : {Gzipped(""), std::string()}) {
    EXPECT_THAT(connection_.Ask(Post("ListGames", empty, header, "application/proto")),
                IsReply(200, "application/proto"));
  }
  for (const std::string& bad : {json, gzipped.substr(0, gzipped.size() - 1), gzipped + "x"})
    EXPECT_THAT(Call("GetGame", bad, header),
                IsReply(400, "INVALID_REQUEST: the body is not gzip"));

  // In a stream, each frame's flag says whether it is compressed.
  for (const char flag : {0, 1}) {
    std::string request =
        PostStream("WatchGame", flag == 1 ? gzipped : json, "Connect-Content-Encoding: gzip\r\n");
    request[request.find("\r\n\r\n") + 4] = flag;
    HttpConnection watcher(server_);
    watcher.Ask(request);
    EXPECT_THAT(watcher.ReadFrame().payload, HasSubstr("GAME_STATE_IN_PROGRESS"));
  }
}

TEST_F(Http, TheLimitOnAGzippedRequestIsOnItsInflatedSize) {
  const auto call = [&](const std::string& body) {
    return Call("ListGames", body, "Content-Encoding: gzip\r\n");
  };
  const std::string largest = "{}" + std::string((1 << 20) - 2, ' ');
  EXPECT_THAT(call(Gzipped(largest)), IsReply(200, "games"));
  EXPECT_THAT(call(Gzipped(largest + " ")), IsReply(413, "1 MiB"));
  // The fault at the end is never reached.
  EXPECT_THAT(call(Gzipped(largest + largest) + "x"), IsReply(413, "1 MiB"));
}

TEST_F(Http, AnotherSitesPageCanReadWhyItsRequestWasRefused) {
  const std::string head = "POST /tictactoe.v1.GameService/Move HTTP/1.1\r\n";
  const std::string origin = "Origin: https://friend.example\r\n";
  const std::pair<std::string, int> cases[] = {
      {head + "Content-Length: 2000000\r\n" + origin + "\r\n", 413},
      {head + origin + "Transfer-Encoding: chunked\r\n\r\n200000\r\n", 413},
      {head + origin + "X: " + std::string(17'000, 'x'), 431}};
  for (const auto& [request, status] : cases) {
    EXPECT_THAT(Ask(server_, request),
                IsReply(status, "Access-Control-Allow-Origin: https://friend.example"));
  }
}

TEST_F(Http, AStreamEndsWithAFrameAndLeavesTheConnectionUsable) {
  EXPECT_THAT(connection_.Ask(PostStream("WatchGame", R"({"gameId": "g"})")),
              IsReply(200, "application/connect+json"));
  EXPECT_THAT(connection_.ReadFrame().payload, HasSubstr(R"("moves":[])"));
  ASSERT_THAT(caller_.Resign("g", 1), Succeeds());
  EXPECT_THAT(connection_.ReadFrame().payload, HasSubstr("END_REASON_RESIGNATION"));
  const Frame end = connection_.ReadFrame();
  EXPECT_TRUE(end.ends);
  EXPECT_EQ(end.payload, "{}");

  const auto error_of = [&](const std::string& request) {
    EXPECT_EQ(connection_.Ask(request).status, 200);
    Frame frame;
    while (!frame.ends) frame = connection_.ReadFrame();
    return frame.payload;
  };
  EXPECT_THAT(error_of(PostStream("WatchGame", R"({"gameId": "absent"})")),
              HasSubstr("GAME_NOT_FOUND"));
  EXPECT_THAT(error_of(Post("WatchGame", "{}", "", "application/connect+json")),
              HasSubstr("one frame"));
  EXPECT_THAT(error_of(PostStream("WatchGames", "{}", "Connect-Timeout-Ms: 50\r\n")),
              HasSubstr("deadline_exceeded"));
}

TEST_F(Http, ServesThePageUnderAStrictPolicy) {
  EXPECT_THAT(connection_.Ask("GET /?from=a-link HTTP/1.1\r\n\r\n"),
              AllOf(IsReply(200, "<!doctype html>"),
                    IsReply(200, "Content-Security-Policy: default-src 'none'")));
  EXPECT_THAT(connection_.Ask("GET /main.js HTTP/1.1\r\n\r\n"), IsReply(200, "text/javascript"));
  EXPECT_THAT(connection_.Ask("GET /../CMakeLists.txt HTTP/1.1\r\n\r\n"), IsReply(404, ""));
  connection_.Send("HEAD / HTTP/1.0\r\n\r\n");
  EXPECT_THAT(connection_.ReadToEnd(), AllOf(HasSubstr("200 OK"), testing::EndsWith("\r\n\r\n")));
}

TEST_F(Http, AnOpenServerTakesCallsOnlyFromItsOwnPageAndTheNamedSites) {
  const auto from = [&](const std::string& origin, const std::string& host) {
    return Call("ListGames", "{}", "Origin: " + origin + "\r\nHost: " + host + "\r\n");
  };
  for (const std::string own : {"localhost:8080", "127.0.0.1:8080", "[::1]:8080", "192.0.2.1"}) {
    EXPECT_THAT(from("http://" + own, own),
                AllOf(IsReply(200, "games"), Not(IsReply(200, "Access-Control"))));
  }
  for (const std::string rebound :
       {"rebound.example:8080", "localhost.rebound.example", "127.0.0.1.rebound.example"}) {
    EXPECT_THAT(from("http://" + rebound, rebound), IsReply(403, "--http-origins"));
  }
  EXPECT_THAT(from("http://localhost:3000", "localhost:8080"), IsReply(403, ""));
  EXPECT_THAT(from("null", "localhost:8080"), IsReply(403, ""));
  EXPECT_THAT(from("https://friend.example", "any.example"),
              IsReply(200, "Access-Control-Allow-Origin: https://friend.example"));

  const auto preflight = [&](const std::string& origin) {
    return connection_.Ask("OPTIONS /tictactoe.v1.GameService/Move HTTP/1.1\r\nOrigin: " + origin +
                           "\r\nAccess-Control-Request-Headers: authorization\r\n\r\n");
  };
  EXPECT_THAT(preflight("http://b.example:81"), IsReply(204, "Allow-Headers: authorization"));
  EXPECT_THAT(preflight("http://b.example"), IsReply(403, ""));
  EXPECT_THAT(ServerComplaint({kAnyHttpPort, "--http-origins=https://a.example/path"}),
              HasSubstr("no path"));
}

TEST(HttpWithKeys, CredentialsComeFirstAndCallsAreCountedAndLogged) {
  const GuardedServer server({"--store=memory", kAnyHttpPort});
  EXPECT_THAT(Ask(server.process, Post("GetGame", "not JSON", "Tictactoe-Peer: forged\r\n")),
              IsReply(401, "BAD_CREDENTIALS"));
  EXPECT_TRUE(server.Shows(R"(tictactoe_refusals_total{reason="BAD_CREDENTIALS"} 1)"));
  EXPECT_TRUE(Eventually([&] {
    return absl::StrContains(server.process.log(), "peer=\"http:127.0.0.1:");
  })) << server.process.log();
  const std::string by_name =
      std::string("Origin: http://games.example\r\nHost: games.example\r\nAuthorization: Bearer ") +
      kApiKey + "\r\n";
  EXPECT_THAT(Ask(server.process, Post("ListGames", "{}", by_name)), IsReply(200, "games"));
  EXPECT_THAT(Ask(server.process, "GET / HTTP/1.1\r\n\r\n"), IsReply(200, "<html"));
}

TEST(HttpWithKeys, HealthFollowsTheStoreAndNeedsNoSecret) {
  TestDatabase database("postgresql");
  const GuardedServer server({database.flag(), kAnyHttpPort});
  const auto health = [&] { return Ask(server.process, "GET /healthz HTTP/1.1\r\n\r\n").status; };
  EXPECT_EQ(health(), 200);
  database.Crash();
  EXPECT_TRUE(Eventually([&] { return health() == 503; }));
}

}  // namespace
}  // namespace tictactoe::test
