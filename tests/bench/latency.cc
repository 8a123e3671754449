#include <cmath>
#include <list>
#include <random>
#include <thread>

#include "tests/bench/games.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"

namespace tictactoe::bench {
namespace {

// A server must be idle between its moves, so enough samples need many servers.
constexpr int kServersOfEachKind = 20;
constexpr int kMovesEach = 10;

std::vector<double> PlaySlowly(const Subject& subject, unsigned seed) {
  std::mt19937 random(seed);
  const std::unique_ptr<Stub> stub = subject.Connect();
  v1::MoveRequest move;
  move.set_game_id(CreateGames(subject, 1, kSide, kWinLength)[0]);
  std::vector<double> milliseconds;
  for (int i = 0; i <= kMovesEach; ++i) {
    move.set_row(i);
    move.set_col(0);
    move.set_player(1 + i % 2);
    move.set_move_number(i + 1);
    // The first move only warms the server up.
    if (i > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1000 + random() % 2000));
    grpc::ClientContext context;
    v1::MoveResponse reply;
    const Stopwatch::time_point start = Stopwatch::now();
    const grpc::Status status = stub->Move(&context, move, &reply);
    if (i > 0) milliseconds.push_back(1e3 * SecondsSince(start));
    Require(status.ok() && reply.status().move_count() == i + 1, "a reply is wrong");
  }
  return milliseconds;
}

void TimeDistantCalls(Report& report, const std::string& suffix, const std::string& program) {
  Subject subject(kDistant, {}, program);
  std::unique_ptr<Stub> stub;
  const auto time = [&]<typename Request, typename Response>(
                        const char* name,
                        grpc::Status (Stub::*call)(grpc::ClientContext*, const Request&, Response*),
                        Request request = {}) {
    stub = subject.Connect();
    std::vector<double> milliseconds;
    for (int game = 0; game < 30 * kRounds; ++game) {
      request.set_game_id(std::to_string(game));
      grpc::ClientContext context;
      Response response;
      const Stopwatch::time_point start = Stopwatch::now();
      const grpc::Status status = (*stub.*call)(&context, request, &response);
      report.Add(name + suffix + ": ms", milliseconds.emplace_back(1e3 * SecondsSince(start)));
      Require(status.ok(), status.error_message());
    }
    // A median would hide that some calls wait for another's round trip before their own.
    const double quickest = std::ranges::min(milliseconds);
    double trips = 0;
    for (const double taken : milliseconds) trips += std::round(taken / quickest);
    report.Add(name + suffix + ": mean round trips",
               trips / static_cast<double>(milliseconds.size()));
  };
  v1::MoveRequest move;
  move.set_row(0);
  move.set_col(0);
  move.set_player(1);
  time("10 ms a round trip, CreateGame", &Stub::CreateGame);
  time("10 ms a round trip, Move", &Stub::Move, move);
  subject.Restart();
  time("10 ms a round trip, cold GetGame", &Stub::GetGame);
  time("10 ms a round trip, warm GetGame", &Stub::GetGame);

  const std::string busy = "10 ms a round trip, Move with 64 in flight" + suffix + ": p50 ms";
  Load load(subject, Shape::kUnary);
  for (int turn = 0; turn < 5 * kRounds; ++turn)
    report.Add(busy, Percentile(load.TakeTurn().request_ms, 0.5));
  report.AddRatio("a busy Move's time / an idle one's" + suffix, busy,
                  "10 ms a round trip, Move" + suffix + ": ms");
}

}  // namespace

void MeasureRoundTrips(Report& report, const Options& options) {
  TimeDistantCalls(report, "", "tictactoe-server");
  for (const std::string& server : options.other_servers)
    TimeDistantCalls(report, SuffixFor(server), server);
}

void MeasureMovesAfterPauses(Report& report) {
  const std::string kinds[] = {"floor", "memory"};
  std::list<Subject> subjects;
  for (int i = 0; i < 2 * kServersOfEachKind; ++i) subjects.emplace_back(kinds[i % 2]);
  std::vector<std::vector<double>> samples(subjects.size());
  std::vector<std::jthread> players;
  for (const Subject& subject : subjects) {
    players.emplace_back([&, i = players.size()] { samples[i] = PlaySlowly(subject, i); });
  }
  players.clear();

  for (size_t kind = 0; kind < 2; ++kind) {
    std::vector<double> all;
    for (size_t i = kind; i < samples.size(); i += 2) {
      all.insert(all.end(), samples[i].begin(), samples[i].end());
    }
    report.Add("after a pause, " + kinds[kind] + ": p50 ms", Percentile(all, 0.5));
    report.Add("after a pause, " + kinds[kind] + ": p99 ms", Percentile(all, 0.99));
  }
  report.AddRatio("p99 after a pause: memory / floor", "after a pause, memory: p99 ms",
                  "after a pause, floor: p99 ms");
}

}  // namespace tictactoe::bench
