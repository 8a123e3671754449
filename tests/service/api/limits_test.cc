#include <set>
#include <thread>

#include "tests/support/faulty_proxy.h"
#include "tests/support/guarded_server.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"
#include "tictactoe/client.h"

namespace tictactoe::test {
namespace {

using OpenStreams = std::vector<std::unique_ptr<Stream>>;

// How the calls end: OK as an empty string, or the reason.
std::multiset<std::string> Ends(const OpenStreams& calls) {
  std::multiset<std::string> ends;
  for (const auto& call : calls) {
    const std::string message(call->Finish().message());
    ends.insert(message.substr(0, message.find(':')));
  }
  return ends;
}

// With a megabyte in a field that the server doesn't know.
template <typename Message>
Message Padded(Message message) {
  message.GetReflection()->MutableUnknownFields(&message)->AddLengthDelimited(
      99, std::string(1'000'000, ' '));
  return message;
}

// Returns once the watch has its first answer.
std::unique_ptr<Stream> OpenWatch(const Caller& caller, const std::string& id) {
  std::unique_ptr<Stream> watch = caller.Watch(id);
  v1::WatchGameResponse first;
  EXPECT_TRUE(watch->Read(first));
  return watch;
}

// As docs/operations.md gives it.
constexpr size_t kUnreadReplyBytes = 256 << 20;

// The calls have all been answered, alike, and none has been read. Their first replies must fill
// `bound` so that no other would fit, and the rest must have been refused. Reads them.
template <typename Response>
void ExpectRepliesFill(size_t bound, const OpenStreams& calls) {
  size_t held_bytes = 0, reply_bytes = 0;
  for (Response reply; const auto& call : calls) {
    if (call->Read(reply)) {
      reply_bytes = reply.ByteSizeLong();
      held_bytes += reply_bytes;
    } else {
      EXPECT_THAT(call->Finish(), IsRefused("OVERLOADED: too many large replies are unread"));
    }
  }
  EXPECT_LE(held_bytes, bound);
  EXPECT_GT(held_bytes + reply_bytes, bound);
}

TEST(Limits, StreamsAreRefusedAtTheLimitAndAllowedAgainBelowIt) {
  const GuardedServer server({"--store=memory", "--max-streams=2"});
  const Caller caller = server.As(kApiKey);
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  std::unique_ptr<Stream> watch = OpenWatch(caller, "g");
  const std::unique_ptr<Stream> play = caller.Open("Play");
  ASSERT_TRUE(server.Shows("tictactoe_streams 2"));
  EXPECT_THAT(caller.Watch("g")->Finish(), IsRefused("TOO_MANY_STREAMS"));
  EXPECT_THAT(caller.Play({}), IsRefused("TOO_MANY_STREAMS"));
  watch.reset();
  ASSERT_TRUE(server.Shows("tictactoe_streams 1"));
  EXPECT_THAT(caller.Play({}), Succeeds());
}

TEST(Limits, ASeatsStreamsLeaveRoomForItsOpponent) {
  const GuardedServer server({"--store=memory", "--max-streams=20"});
  ASSERT_THAT(server.As(kApiKey).Create(SeatedGame("g")), Succeeds());
  const Caller x = server.As(kTokenOfX);
  OpenStreams open;
  for (int i = 0; i < 8; ++i) open.push_back(OpenWatch(x, "g"));
  EXPECT_THAT(x.Watch("g")->Finish(), IsRefused("TOO_MANY_STREAMS: a seat"));
  EXPECT_THAT(x.Play({MoveOf("g", 0, 0, 1)}), IsRefused("TOO_MANY_STREAMS: a seat"));
  ASSERT_TRUE(server.Shows("tictactoe_streams 8"));
  for (int i = 0; i < 30; ++i) open.push_back(x.Open("Play"));
  ASSERT_TRUE(server.Shows("tictactoe_streams 18"));
  OpenWatch(server.As(kTokenOfO), "g");
}

TEST(Limits, ReadersAndSpectatorsTogetherGetHalfOfTheStreams) {
  const GuardedServer server({"--store=memory", "--max-streams=40"});
  ASSERT_THAT(server.As(kApiKey).Create(GameForEverySecret("g")), Succeeds());
  const Caller reader = server.As(kReaderKey), spectator = server.As(kWatchToken);
  OpenStreams open;
  for (int i = 0; i < 20; ++i) open.push_back(OpenWatch(i < 15 ? spectator : reader, "g"));
  EXPECT_THAT(spectator.Watch("g")->Finish(), IsRefused("TOO_MANY_STREAMS"));
  EXPECT_THAT(reader.Open("WatchGames", v1::WatchGamesRequest())->Finish(),
              IsRefused("TOO_MANY_STREAMS"));
  EXPECT_THAT(server.As(kTokenOfX).Play({MoveOf("g", 0, 0, 1)}), Succeeds());
  // Streams whose token is yet to be proved can't take all the rest either.
  for (int i = 0; i < 20; ++i) open.push_back(spectator.Open("Play"));
  ASSERT_TRUE(server.Shows("tictactoe_refusals_total{reason=\"TOO_MANY_STREAMS\"} 12"));
  OpenWatch(server.As(kTokenOfO), "g");
  EXPECT_THAT(server.As(kKeyOfBob).Play({MoveOf("g", 1, 1, 2)}), Succeeds());
}

TEST(Limits, APlayerKeyHasASeatsStreamsInEachGameAndSomeOfItsOwn) {
  const GuardedServer server;
  const Caller ada = server.As(kKeyOfAda);
  OpenStreams open;
  for (const std::string id : {"g", "h"}) {
    ASSERT_THAT(server.As(kApiKey).Create(GameForEverySecret(id)), Succeeds());
    for (int i = 0; i < 8; ++i) open.push_back(OpenWatch(ada, id));
    EXPECT_THAT(ada.Watch(id)->Finish(), IsRefused("TOO_MANY_STREAMS: a seat"));
  }
  const auto feed = Proto<v1::WatchGamesRequest>("player: 'ada'");
  for (int i = 0; i < 64; ++i)
    open.push_back(i % 2 == 0 ? ada.Open("Play") : ada.Open("WatchGames", feed));
  ASSERT_TRUE(server.Shows("tictactoe_streams 80"));
  EXPECT_THAT(ada.Open("WatchGames", feed)->Finish(),
              IsRefused("TOO_MANY_STREAMS: outside its games"));
  OpenWatch(server.As(kKeyOfBob), "g");
}

TEST(Limits, ACrowdOfSpectatorsAllSeeTheMove) {
  const GuardedServer server;
  ASSERT_THAT(server.As(kApiKey).Create(GameForEverySecret("g")), Succeeds());
  const Caller spectator = server.As(kWatchToken);
  OpenStreams crowd;
  for (int i = 0; i < 500; ++i) crowd.push_back(OpenWatch(spectator, "g"));
  ASSERT_THAT(server.As(kKeyOfAda).Move(MoveOf("g", 0, 0, 1)), Succeeds());
  for (v1::WatchGameResponse news; const auto& watch : crowd)
    EXPECT_TRUE(watch->Read(news) && news.moves_size() == 1);
}

TEST(Limits, UnreadFeedsAreBounded) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  std::string labels;
  for (int i = 0; i < 16; ++i)
    labels += "labels { key: '" + std::to_string(i) + "' value: '" + std::string(256, 'v') + "' }";
  for (int i = 0; i < 120; ++i) ASSERT_THAT(owner.Create(labels), Succeeds());
  const Caller deaf = server.As(kReaderKey);
  OpenStreams unread;
  for (int i = 0; i < 800; ++i) unread.push_back(deaf.Open("WatchGames", v1::WatchGamesRequest()));
  for (const auto& feed : unread) feed->AwaitAnswer();
  v1::WatchGamesResponse news;
  EXPECT_TRUE(owner.Open("WatchGames", v1::WatchGamesRequest())->Read(news));
  ExpectRepliesFill<v1::WatchGamesResponse>(kUnreadReplyBytes / 2, unread);
}

TEST(Limits, ASeatsOldStreamsDoNotCountAgainstTheNextGameOfThatId) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create(SeatedGame("g")), Succeeds());
  OpenStreams open;
  for (v1::PlayResponse reply; open.size() < 8;) {
    open.push_back(server.As(kTokenOfX).Open("Play"));
    open.back()->Write(Proto<v1::PlayRequest>("moves { game_id: 'g' }"));
    ASSERT_TRUE(open.back()->Read(reply));
  }
  ASSERT_THAT(owner.Open("DeleteGame", Proto<v1::DeleteGameRequest>("game_id: 'g'"))->Finish(),
              Succeeds());
  ASSERT_THAT(owner.Create(SeatedGame("g", kTokenOfO, kTokenOfX)), Succeeds());
  EXPECT_THAT(server.As(kTokenOfO).Play({MoveOf("g", 0, 0, 1)}), Succeeds());
}

TEST(Limits, ASeatCannotPadItsRequestsAndUnreadRepliesFreeTheirs) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create(SeatedGame("g") + "rules { rows: 1000 }"), Succeeds());
  const auto padded = Padded(Proto<v1::GetGameRequest>("game_id: 'g'"));
  EXPECT_THAT(server.As(kTokenOfO).Open("GetGame", padded)->Finish(),
              IsRefused("BAD_CREDENTIALS: a request of 1 KiB"));
  OpenStreams unread;
  for (int i = 1; i <= 20; ++i) {
    unread.push_back(owner.Open("GetGame", padded));
    ASSERT_TRUE(
        server.Shows(R"(tictactoe_calls_total{code="OK",rpc="GetGame"} )" + std::to_string(i)));
  }
}

TEST(Limits, ASeatHasSixteenCallsInFlight) {
  const TestDatabase database("sqlite");
  const GuardedServer server({database.flag()});
  ASSERT_THAT(server.As(kApiKey).Create(SeatedGame("g")), Succeeds());
  const Caller x = server.As(kTokenOfX);
  const Caller o = server.As(kTokenOfO);
  std::unique_ptr<Process> lock = database.Hold("BEGIN IMMEDIATE");
  OpenStreams flood;
  for (int i = 0; i < 20; ++i) flood.push_back(x.Open("Move", MoveOf("g", 0, 0, 1, 1)));
  ASSERT_TRUE(server.Shows("tictactoe_refusals_total{reason=\"OVERLOADED\"} 4"));
  const auto read = o.Open("GetGame", Proto<v1::GetGameRequest>("game_id: 'g'"));
  lock.reset();
  EXPECT_EQ(Ends(flood).count("OVERLOADED"), 4U);
  EXPECT_THAT(read->Finish(), Succeeds());
}

TEST(Limits, WorkBeyondTheBudgetIsShed) {
  const TestDatabase database("sqlite");
  const GuardedServer server({database.flag()});
  const Caller caller = server.As(kApiKey);
  ASSERT_THAT(caller.Create("game_id: 'g'"), Succeeds());
  v1::MoveRequest heavy = Padded(MoveOf("g", 0, 0, 1, 1));
  std::unique_ptr<Process> lock = database.Hold("BEGIN IMMEDIATE");
  OpenStreams flood;
  for (int i = 0; i < 24; ++i) flood.push_back(caller.Open("Move", heavy));
  lock.reset();
  EXPECT_GT(Ends(flood).count("OVERLOADED"), 0U);
  EXPECT_TRUE(Eventually([&] { return caller.Move(heavy).ok(); }));

  heavy.set_game_id(std::string(100'000, 'g'));
  EXPECT_EQ(caller.Move(heavy).status().code(), absl::StatusCode::kResourceExhausted);
}

TEST(Limits, UnreadLargeRepliesAreBoundedAndHoldUpNoMove) {
  const GuardedServer server;
  const Caller caller = server.As(kApiKey);
  ASSERT_THAT(caller.Create("game_id: 'g' rules { rows: 1000 }"), Succeeds());
  const Caller deaf = server.As(kApiKey);
  OpenStreams unread;
  for (int i = 0; i < 300; ++i) {
    unread.push_back(deaf.Open("GetGame", Proto<v1::GetGameRequest>("game_id: 'g'")));
  }
  for (const auto& call : unread) call->AwaitAnswer();
  EXPECT_THAT(caller.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  ExpectRepliesFill<v1::GetGameResponse>(kUnreadReplyBytes, unread);
}

TEST(Limits, APlayClientIsReadFromOnlyAsFastAsItReads) {
  constexpr int kRequests = 60;
  const ServerProcess server;
  const Caller caller(server.address());
  ASSERT_THAT(caller.Create("game_id: 'count' rules { rows: 100 }"), Succeeds());
  // Each request counts itself by one move. Its refusals make a reply too large to be buffered.
  v1::PlayRequest request;
  for (int i = 0; i < 1024; ++i) *request.add_moves() = MoveOf(std::string(64, 'g'), 0, 0, 1);
  const std::unique_ptr<Stream> play = Caller(server.address()).Open("Play");
  const std::jthread writer([&] {
    for (int number = 1; number <= kRequests; ++number) {
      *request.mutable_moves(0) = DrawnGameMove("count", 100, number);
      ASSERT_TRUE(play->Write(request));
    }
  });
  const auto handled = [&] { return caller.Get("count")->game().status().move_count(); };
  v1::PlayResponse response;
  for (int read = 0; read < kRequests; ++read) {
    EXPECT_TRUE(Eventually([&] { return handled() > read; }));
    for (int look = 0; look < 10; ++look) EXPECT_LE(handled(), read + 3);
    ASSERT_TRUE(play->Read(response));
  }
}

TEST(Limits, TenThousandWatchersThatVanishLeaveNoStream) {
  const GuardedServer server;
  ASSERT_THAT(server.As(kApiKey).Create("game_id: 'g'"), Succeeds());
  OpenStreams open;
  for (int connection = 0; connection < 20; ++connection) {
    const Caller caller = server.As(kApiKey);
    for (int i = 0; i < 500; ++i) open.push_back(caller.Watch("g"));
    for (int i = 0; i < 50; ++i) caller.Watch("g");  // These go before their first answer.
  }
  ASSERT_TRUE(server.Shows("tictactoe_streams 10000"));
  open.clear();
  EXPECT_TRUE(server.Shows("tictactoe_streams 0"));
}

TEST(Limits, HealthHasTenThousandWatchers) {
  const GuardedServer server;
  const Caller caller = server.As("");
  const auto watch = [&] {
    return caller.Open("/grpc.health.v1.Health/Watch", v1::ListGamesRequest());
  };
  OpenStreams open(10'000);
  std::ranges::generate(open, watch);
  v1::DeleteGameResponse any;
  for (const auto& stream : open) ASSERT_TRUE(stream->Read(any));
  EXPECT_THAT(watch()->Finish(), IsRefused("TOO_MANY_STREAMS: too many callers are watching"));
  EXPECT_TRUE(caller.Healthy());
  open.pop_back();
  EXPECT_TRUE(Eventually([&] { return watch()->Read(any); }));
}

// This one waits out real timers, since gRPC's clock can't be injected.
TEST(Limits, SilentPeersGoAndAnIdleWatchThatPingsStays) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create(SeatedGame("g")), Succeeds());
  const Client pinging({.servers = {server.process.address()}, .token = kApiKey});
  std::jthread idle([&] {
    EXPECT_THAT(pinging.WatchGame(Proto<v1::WatchGameRequest>("game_id: 'g'"),
                                  [](const v1::WatchGameResponse&) { return true; }),
                Succeeds());
  });
  EXPECT_THAT(server.As(kTokenOfX).Open("Play")->Finish(), IsRefused("BAD_CREDENTIALS: no move"));
  FaultyProxy proxy(server.process.address());
  const std::unique_ptr<Stream> vanished = OpenWatch(Caller(proxy.address(), kApiKey), "g");
  ASSERT_TRUE(server.Shows("tictactoe_streams 2"));
  proxy.DropReplies();
  EXPECT_TRUE(server.Shows("tictactoe_streams 1"));

  // Those two timers took 50 s, in which the idle watch pinged more than gRPC's defaults forgive.
  EXPECT_THAT(owner.Resign("g", 1), Succeeds());
  idle.join();
  EXPECT_TRUE(server.Shows("tictactoe_calls_total{code=\"OK\",rpc=\"WatchGame\"} 1"));
  EXPECT_TRUE(server.Shows("tictactoe_calls_total{code=\"CANCELLED\",rpc=\"WatchGame\"} 1"));
}

}  // namespace
}  // namespace tictactoe::test
