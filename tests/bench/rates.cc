#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "tests/bench/games.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"

namespace tictactoe::bench {
namespace {

nlohmann::json JsonOutputOf(const test::Command& command) {
  const test::Finished run = test::RunToEnd(command);
  Require(run.exit_status == 0, run.errors);
  return nlohmann::json::parse(run.output);
}

void Add(Report& report, const std::string& name, const LoadResult& result) {
  report.Add(name + ": moves/s", result.moves_per_second);
  report.Add(name + ": p50 ms", Percentile(result.request_ms, 0.5));
  report.Add(name + ": p99 ms", Percentile(result.request_ms, 0.99));
  report.Add(name + ": server CPU us/move", result.server_cpu_us_per_move);
}

LoadResult RunPeer() {
  nlohmann::json games;
  for (const KnownGame& game : KnownGames()) {
    games.push_back({{"cells", game.cells}, {"winner", game.winner}});
  }
  const nlohmann::json result =
      JsonOutputOf({.arguments = {"node", PEER_SCRIPT, std::to_string(test::FreePort())},
                    .input = games.dump()});
  return {result["movesPerSecond"], result["cpuUsPerMove"], result["requestMs"]};
}

}  // namespace

void MeasureEngine(Report& report) {
  nlohmann::json results =
      JsonOutputOf({{test::BuiltProgram("engine_bench"), "--benchmark_format=json",
                     "--benchmark_min_time=0.1", "--benchmark_enable_random_interleaving",
                     absl::StrCat("--benchmark_repetitions=", kRounds)}});
  nlohmann::json& runs = results["benchmarks"];
  std::sort(runs.begin(), runs.end(), [](const nlohmann::json& a, const nlohmann::json& b) {
    return std::tie(a["family_index"], a["per_family_instance_index"]) <
           std::tie(b["family_index"], b["per_family_instance_index"]);
  });
  for (const nlohmann::json& run : runs) {
    if (run["run_type"] != "iteration") continue;
    report.Add("engine " + run["name"].get<std::string>() + ": ns/move",
               1e9 / run["items_per_second"].get<double>());
  }
  report.AddRatio("scan / engine at n = 100", "engine Scan/n:100: ns/move",
                  "engine FullLines/n:100: ns/move");
}

void MeasureRates(Report& report, bool with_peer) {
  struct Contender {
    Contender(const std::string& call, const std::string& kind)
        : name(call + " " + kind),
          subject(kind),
          load(subject, call == "Move" ? Shape::kUnary : Shape::kPlay) {}

    std::string name;
    Subject subject;
    Load load;
  };
  std::mt19937 random(348);
  std::vector<std::unique_ptr<Contender>> contenders;
  for (const char* kind : {"floor", "memory", "sqlite", "postgresql"})
    contenders.push_back(std::make_unique<Contender>("Move", kind));
  for (const char* kind : {"floor", "memory", "sqlite"})
    contenders.push_back(std::make_unique<Contender>("Play", kind));
  constexpr int kTurns = 5 * kRounds;
  for (int turn = 1; turn <= kTurns; ++turn) {
    for (const auto& contender : contenders)
      Add(report, contender->name, contender->load.TakeTurn());
    // So that what one leaves to be flushed doesn't always land on the same other.
    std::shuffle(contenders.begin(), contenders.end(), random);
    if (with_peer && turn % (kTurns / kRounds) == 0) Add(report, "boardgame.io", RunPeer());
  }
  const auto rate_ratio = [&](const std::string& of, const std::string& to) {
    report.AddRatio("rate: " + of + " / " + to, of + ": moves/s", to + ": moves/s");
  };
  for (const char* of : {"Move memory", "Move sqlite", "Move postgresql", "Play sqlite"}) {
    rate_ratio(of, "Move floor");
  }
  rate_ratio("Play memory", "Play floor");
  for (const std::string ours : {"Move memory", "Play memory"}) {
    report.AddRatio("CPU: boardgame.io / " + ours, "boardgame.io: server CPU us/move",
                    ours + ": server CPU us/move");
  }
}

void MeasureReplay(Report& report) {
  const test::ScratchFolder records;
  int files = 0;
  for (const KnownGame& game : KnownGames()) {
    std::string text = absl::StrCat("Piskvorky ", kSide, "x", kSide, ", 11:11, 0\n");
    for (const auto& [row, col] : game.cells) absl::StrAppend(&text, col + 1, ",", row + 1, ",0\n");
    records.Write(absl::StrCat(10'000 + files++, ".psq"), text);
  }
  for (int round = 0; round < kRounds; ++round) {
    for (const std::string kind : {"memory", "sqlite"}) {
      const Subject subject(kind);
      const Stopwatch::time_point start = Stopwatch::now();
      const test::Finished run =
          test::RunToEnd({{test::BuiltProgram("tictactoe"), "replay", "--json", records.path(),
                           "--server", subject.address()}});
      report.Add("replay " + kind + ": games/s", files / SecondsSince(start));
      Require(run.exit_status == 0, run.errors);
      std::istringstream lines(run.output);
      for (const KnownGame& game : KnownGames()) {
        nlohmann::json line;
        lines >> line;
        Require(line["winner"] == game.winner && line["move_count"] == game.cells.size(),
                "a replay is wrong");
      }
    }
  }
}

}  // namespace tictactoe::bench
