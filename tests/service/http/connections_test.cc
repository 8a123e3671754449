// How the gateway treats peers: large, malformed, many, slow and vanished ones.

#include <sys/resource.h>

#include <csignal>
#include <deque>

#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;
constexpr auto kSmallBuffers = HttpConnection::Buffers::kSmall;

const std::string kCallHead =
    "POST /tictactoe.v1.GameService/ListGames HTTP/1.1\r\nContent-Type: application/json\r\n";

class HttpConnections : public testing::Test {
 protected:
  HttpConnections() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }

  std::string Watch(const std::string& id) const {
    return PostStream("WatchGame", R"({"gameId": ")" + id + "\"}", key_);
  }

  GuardedServer server_{{"--store=memory", kAnyHttpPort}};
  Caller caller_ = server_.As(kApiKey);
  std::string key_ = std::string("Authorization: Bearer ") + kApiKey + "\r\n";
};

TEST_F(HttpConnections, WhatIsTooLargeOrMalformedIsRefusedBeforeItHasAllArrived) {
  const std::pair<std::string, int> cases[] = {
      {kCallHead + "Content-Length: 2000000\r\n\r\n", 413},
      {kCallHead + "Transfer-Encoding: chunked\r\n\r\n200000\r\n", 413},
      {kCallHead + "X: " + std::string(17'000, 'x'), 431},
      {kCallHead + "Transfer-Encoding: chunked\r\n\r\n1;" + std::string(17'000, 'x'), 431},
      {kCallHead + "Transfer-Encoding: gzip\r\n\r\n", 400},
      {kCallHead + "Content-Length: 2\r\nContent-Length: 3\r\n\r\n", 400},
      {kCallHead + "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n", 400},
      {"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 400}};
  for (const auto& [request, status] : cases) {
    HttpConnection connection(server_.process);
    EXPECT_EQ(connection.Ask(request).status, status) << request.substr(0, 200);
    EXPECT_EQ(connection.ReadToEnd(), "");
  }
  EXPECT_EQ(
      Ask(server_.process, Post("ListGames", "{}" + std::string(1'000'000, ' '), key_)).status,
      200);
}

TEST_F(HttpConnections, RequestsMayComeInChunksAfterAContinueOrAllAtOnce) {
  HttpConnection connection(server_.process);
  EXPECT_EQ(
      connection
          .Ask(kCallHead + key_ + "Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n")
          .status,
      100);
  EXPECT_EQ(connection.Ask("1\r\n{\r\n1\r\n}\r\n0\r\n\r\n").status, 200);

  std::string requests;
  for (int i = 0; i < 300; ++i)
    requests += Post("CreateGame", absl::StrCat(R"({"gameId": "g)", i, "\"}"), key_);
  connection.Send(requests);
  connection.EndWrites();
  for (int i = 0; i < 300; ++i)
    ASSERT_THAT(connection.Read().body, HasSubstr(absl::StrCat("\"g", i, "\"")));
}

TEST_F(HttpConnections, SilentAndSlowPeersAreDroppedAndAQuietStreamIsNot) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  HttpConnection watcher(server_.process);
  watcher.Ask(Watch("g"));
  watcher.ReadFrame();
  HttpConnection silent(server_.process);
  HttpConnection slow(server_.process);
  ASSERT_EQ(slow.Ask(Post("ListGames", "{}", key_)).status, 200);
  const std::jthread drip([&](const std::stop_token& stop) {
    for (slow.Send(kCallHead + "X: "); !stop.stop_requested(); slow.Send("x"))
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
  });
  EXPECT_EQ(silent.ReadToEnd(), "");
  EXPECT_EQ(slow.ReadToEnd(), "");
  ASSERT_THAT(caller_.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_THAT(watcher.ReadFrame().payload, HasSubstr(R"("moveCount":1)"));
}

TEST_F(HttpConnections, AThousandWatchFromOneAddressAndThoseWhoLeaveAreForgotten) {
  ASSERT_THAT(caller_.Create("game_id: 'g'"), Succeeds());
  std::deque<HttpConnection> watchers;
  while (watchers.size() < 1100) watchers.emplace_back(server_.process).Ask(Watch("g"));
  ASSERT_THAT(caller_.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  for (HttpConnection& watcher : watchers) {
    watcher.ReadFrame();
    ASSERT_THAT(watcher.ReadFrame().payload, HasSubstr(R"("moveCount":1)"));
  }
  watchers.front().Send(std::string(20'000, 'x'));  // It must not hide that this one leaves.
  watchers.clear();
  EXPECT_TRUE(server_.Shows("tictactoe_streams 0"));
}

TEST_F(HttpConnections, SpectatorsGetHalfOfTheRoomForUnreadReplies) {
  ASSERT_THAT(caller_.Create(GameForEverySecret("g") + "rules { rows: 1000 }"), Succeeds());
  const std::string request = Proto<v1::GetGameRequest>("game_id: 'g'").SerializeAsString();
  const std::string as_spectator =
      Post("GetGame", request, std::string("Authorization: Bearer ") + kWatchToken + "\r\n",
           "application/proto");
  std::deque<HttpConnection> deaf;
  while (!absl::StrContains(server_.process.log(), "large replies are unread")) {
    ASSERT_LT(deaf.size(), 250U);
    deaf.emplace_back(server_.process, kSmallBuffers).Send(as_spectator);
    deaf.back().AwaitReply();
  }
  EXPECT_THAT(server_.Metrics(), HasSubstr("OVERLOADED"));
  EXPECT_EQ(Ask(server_.process, Post("GetGame", request, key_, "application/proto")).status, 200);
}

TEST_F(HttpConnections, UnreadBoardsKeepToTheBoundOnMemory) {
  ASSERT_THAT(caller_.Create("game_id: 'g' rules { rows: 1000 }"), Succeeds());
  const std::string request = Post("GetGame", R"({"gameId": "g"})", key_);
  const double before = server_.process.PeakResidentBytes();
  std::deque<HttpConnection> deaf;
  while (deaf.size() < 600) deaf.emplace_back(server_.process);
  for (HttpConnection& connection : deaf) connection.Send(request + request + request);
  for (HttpConnection& connection : deaf) connection.AwaitReply();
  EXPECT_LT(server_.process.PeakResidentBytes() - before, 256 << 20);
  deaf.clear();
  EXPECT_TRUE(Eventually([&] { return Ask(server_.process, request).body.size() > 1'000'000; }));
}

TEST_F(HttpConnections, AStalledWatcherHoldsTheServerBackLosesNothingAndDelaysNoShutdown) {
  constexpr int kMoves = 10'000;  // As JSON, they are more than the sockets' buffers hold.
  ASSERT_THAT(caller_.Create("game_id: 'quiet'"), Succeeds());
  ASSERT_THAT(caller_.Create("game_id: 'long' rules { rows: 400 }"), Succeeds());
  HttpConnection stalled(server_.process, kSmallBuffers), deaf(server_.process, kSmallBuffers);
  stalled.Ask(Watch("long"));
  deaf.Ask(Watch("long"));
  for (int first = 1; first < kMoves; first += 1000) {
    std::vector<v1::MoveRequest> moves;
    for (int i = 0; i < 1000; ++i) moves.push_back(DrawnGameMove("long", 400, first + i));
    ASSERT_THAT(caller_.Play(moves), Succeeds());
  }
  ASSERT_THAT(caller_.Resign("long", 1), Succeeds());
  int seen = 0;
  for (Frame frame; !frame.ends; frame = stalled.ReadFrame()) {
    for (size_t at = 0; (at = frame.payload.find(absl::StrCat("\"moveNumber\":", seen + 1, ","),
                                                 at)) != std::string::npos;)
      ++seen;
  }
  EXPECT_EQ(seen, kMoves);
  EXPECT_TRUE(server_.Shows("tictactoe_streams 1"));

  HttpConnection quiet(server_.process), idle(server_.process);
  quiet.Ask(Watch("quiet"));
  quiet.ReadFrame();
  EXPECT_EQ(server_.process.Stop(SIGTERM), 0);
  EXPECT_THAT(server_.process.log(), HasSubstr("event=stopped"));
  EXPECT_THAT(quiet.ReadFrame().payload, HasSubstr("SHUTTING_DOWN"));
}

}  // namespace
}  // namespace tictactoe::test
