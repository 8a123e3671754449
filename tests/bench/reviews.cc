// What a review costs, and what a flood of them costs a bystander and a bot's opponent.

#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/bench/bystander.h"
#include "tests/bench/sections.h"
#include "tests/bench/subject.h"

namespace tictactoe::bench {
namespace {

constexpr int kGamesOfEachKind = 30;
constexpr int kReviewsInFlood = 64;

// Plays a game of two bots, and gives the request that reviews it.
v1::ReviewGameRequest GameOfBots(const test::Caller& owner, const std::string& rules, int seed) {
  const auto game = owner.Create(absl::StrCat("rules { ", rules, " } bots { player: 1 seed: ", seed,
                                              " } bots { player: 2 seed: ", seed, " }"));
  v1::ReviewGameRequest request;
  request.set_game_id(game.value().game_id());
  Require(owner.Watch(request.game_id())->Finish().ok(), "a game of bots didn't end");
  return request;
}

}  // namespace

void MeasureReviews(Report& report) {
  const std::string gomoku = "rows: 15 win_length: 5";
  const std::pair<std::string, std::string> kinds[] = {
      {"Connect Four", "rows: 6 cols: 7 win_length: 4 gravity: true"},
      {"gomoku", gomoku},
      {"renju", "renju: true"}};
  const test::GuardedServer server;
  const test::Caller owner = server.As(test::kApiKey);
  for (const auto& [name, rules] : kinds) {
    double total_seconds = 0, worst_seconds = 0, moves = 0;
    for (int seed = 0; seed < kGamesOfEachKind; ++seed) {
      const v1::ReviewGameRequest request = GameOfBots(owner, rules, seed);
      const Stopwatch::time_point start = Stopwatch::now();
      moves += owner.Call<v1::ReviewGameResponse>("ReviewGame", request).value().moves_size();
      const double seconds = SecondsSince(start);
      total_seconds += seconds;
      worst_seconds = std::max(worst_seconds, seconds);
    }
    report.Add("a review of " + name + ": mean moves", moves / kGamesOfEachKind);
    report.Add("a review of " + name + ": mean s", total_seconds / kGamesOfEachKind);
    report.Add("a review of " + name + ": worst s", worst_seconds);
  }

  const v1::ReviewGameRequest request = GameOfBots(owner, gomoku, /*seed=*/3);
  for (int round = 0; round < kRounds; ++round) {
    for (const int reviews : {0, kReviewsInFlood}) {
      const std::string during = absl::StrCat("during ", reviews, " reviews");
      std::vector<std::unique_ptr<test::Stream>> flood(reviews);
      for (auto& call : flood) call = owner.Open("ReviewGame", request);
      const std::vector<double> replies = TimeRepliesOfBot(owner);
      report.Add("an EASY bot's reply " + during + ": median ms", Percentile(replies, 0.5));
      report.Add("an EASY bot's reply " + during + ": slowest ms", Percentile(replies, 1));
      PlayDuring(report, "3 s " + during, server,
                 [] { std::this_thread::sleep_for(std::chrono::seconds(3)); });
    }
  }
}

}  // namespace tictactoe::bench
