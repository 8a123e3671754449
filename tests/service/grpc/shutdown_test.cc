#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "tests/support/guarded_server.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"
#include "tictactoe/client.h"

namespace tictactoe::test {
namespace {

// The last line is missing if the server had to give up on an orderly exit.
void ExpectCleanStop(ServerProcess& server, int signal = SIGTERM) {
  EXPECT_EQ(server.Stop(signal), 0) << server.log();
  EXPECT_THAT(server.log(), testing::EndsWith("event=stopped\n"));
}

TEST(Shutdown, EndsStreamsAndOutlastsAThousandStalledWatchers) {
  GuardedServer server;
  const Caller caller = server.As(kApiKey);
  ASSERT_THAT(caller.Create("game_id: 'quiet'"), Succeeds());
  ASSERT_THAT(caller.Create("game_id: 'long' rules { rows: 100 }"), Succeeds());
  for (int first = 1; first < 6000; first += 1000) {
    std::vector<v1::MoveRequest> moves;
    for (int i = 0; i < 1000; ++i) moves.push_back(DrawnGameMove("long", 100, first + i));
    ASSERT_THAT(caller.Play(moves), Succeeds());
  }
  const Caller deaf = server.As(kApiKey);
  std::vector<std::unique_ptr<Stream>> stalled;
  for (int i = 0; i < 1000; ++i) stalled.push_back(deaf.Watch("long"));
  const std::unique_ptr<Stream> watch = caller.Watch("quiet");
  const std::unique_ptr<Stream> play = caller.Open("Play");
  ASSERT_TRUE(server.Shows("tictactoe_streams 1002"));

  const std::jthread stopper([&] { ExpectCleanStop(server.process, SIGINT); });
  EXPECT_THAT(watch->Finish(), IsRefused("SHUTTING_DOWN"));
  EXPECT_THAT(play->Finish(), IsRefused("SHUTTING_DOWN"));
  EXPECT_FALSE(caller.Healthy());
}

TEST(Shutdown, ASignalEndsAStartThatIsWaiting) {
  const ScratchFolder folder;
  const std::string keys = folder.PathOf("keys");
  ASSERT_EQ(mkfifo(keys.c_str(), 0600), 0);
  Process server(
      {{BuiltProgram("tictactoe-server"), "--listen=127.0.0.1:0", "--api-keys-file", keys}});
  const std::ofstream silent(keys);  // Opens once the server has.
  server.Signal(SIGTERM);
  ASSERT_TRUE(Eventually([&] { return !server.Running(); }));
  EXPECT_EQ(server.Wait(), 0);
}

TEST(Shutdown, RacesCancelsLastMovesAndDeletes) {
  const TestDatabase database("sqlite");
  GuardedServer server({database.flag(), "--max-games=2", "--threads=3"});
  for (unsigned round = 0; round < 6; ++round) {
    std::atomic<int> calls = 0;
    std::vector<std::jthread> callers;
    for (unsigned seed = round * 6; seed < round * 6 + 6; ++seed) {
      callers.emplace_back([&, seed](const std::stop_token& stop) {
        std::mt19937 random(seed);
        const Caller owner = server.As(kApiKey);
        const Caller seat = server.As(kTokenOfX);
        std::array<std::unique_ptr<Stream>, 4> open;
        for (; !stop.stop_requested(); ++calls) {
          const std::string id = "g" + std::to_string(random() % 3);
          const std::string game = "game_id: '" + id + "' ";
          const Caller& caller = random() % 2 == 0 ? owner : seat;
          const std::function<std::unique_ptr<Stream>()> starts[] = {
              [&] {  // Its first move is its last.
                return owner.Open("CreateGame", Proto<v1::CreateGameRequest>(
                                                    SeatedGame(id) + "rules { win_length: 1 }"));
              },
              [&] { return owner.Open("DeleteGame", Proto<v1::DeleteGameRequest>(game)); },
              [&] { return owner.Open("SuggestMove", Proto<v1::SuggestMoveRequest>(game)); },
              [&] { return owner.Open("ListGames", v1::ListGamesRequest()); },
              [&] { return caller.Open("Move", MoveOf(id, 0, 0, 1)); },
              [&] { return caller.Watch(id); },
              [&] {
                return caller.Open("Play", Proto<v1::PlayRequest>(
                                               "moves { row: 0 col: 0 player: 1 " + game + "}"));
              }};
          // Replacing a call cancels it, wherever it has got to.
          auto& call = open[random() % open.size()] = starts[random() % std::size(starts)]();
          if (v1::DeleteGameResponse ignored; random() % 2 == 0) call->Read(ignored);
        }
      });
    }
    EXPECT_TRUE(Eventually([&] { return calls > 400; }));
    ExpectCleanStop(server.process);
    callers.clear();
    server.process.Start();
  }
}

TEST(Shutdown, ARollingRestartFailsNoMoveAndNoWatchOfTheClientLibrary) {
  const TestDatabase database("postgresql");
  ServerProcess replicas[] = {ServerProcess({database.flag()}), ServerProcess({database.flag()})};
  std::atomic<int> played = 0;
  const auto play_games = [&](const std::stop_token& stop, int table) {
    const Client client(
        {.servers = {replicas[table % 2].address(), replicas[1 - table % 2].address()}});
    PlayStream stream = client.Play();
    while (!stop.stop_requested()) {
      const auto rules = Proto<v1::CreateGameRequest>("rules { rows: 8 }");
      const std::string id = client.CreateGame(rules).value().game().game_id();
      const std::jthread watcher([&] {
        int seen = 0;
        const auto count = [&](const v1::WatchGameResponse& news) {
          for (const v1::PlayedMove& move : news.moves()) EXPECT_EQ(move.move_number(), ++seen);
          return !testing::Test::HasFailure();
        };
        EXPECT_THAT(client.WatchGame(Proto<v1::WatchGameRequest>("game_id: '" + id + "'"), count),
                    Succeeds());
        EXPECT_EQ(seen, 64);
      });
      for (int number = 1; number <= 64; number += 2, played += 2) {
        EXPECT_EQ(client.Move(DrawnGameMove(id, 8, number)).value().status().move_count(), number);
        v1::PlayRequest batch;
        *batch.add_moves() = DrawnGameMove(id, 8, number + 1);
        EXPECT_EQ(stream.Send(batch).value().results(0).status().move_count(), number + 1);
      }
    }
  };
  std::vector<std::jthread> tables;
  for (int table = 0; table < 4; ++table) tables.emplace_back(play_games, table);
  for (int restart = 0; restart <= 6; ++restart) {
    const int goal = played + 100;
    ASSERT_TRUE(Eventually([&] { return played >= goal; }));
    if (restart == 6) break;
    ExpectCleanStop(replicas[restart % 2]);
    replicas[restart % 2].Start();
  }
}

}  // namespace
}  // namespace tictactoe::test
