#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <regex>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/bench/games.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"
#include "tests/support/http_caller.h"
#include "tests/support/seed.h"

namespace tictactoe::bench {
namespace {

struct Rate {
  std::string name() const { return call + " " + store; }

  std::string call;
  Shape shape;
  std::string store;
  std::string base;  // The name of the rate that it is compared to.
};

const Rate kRates[] = {{"Move", Shape::kUnary, "floor"},
                       {"Move", Shape::kUnary, "memory", "Move floor"},
                       {"Move", Shape::kUnary, "sqlite", "Move floor"},
                       {"Move", Shape::kUnary, "postgresql", "Move floor"},
                       {"Move", Shape::kUnary, kDistant, "Move floor"},
                       {"Whole games", Shape::kWholeGames, "memory", "Move floor"},
                       {"Whole games", Shape::kWholeGames, "sqlite", "Move floor"},
                       {"HTTP Move", Shape::kHttp, "memory", "Move memory"},
                       {"Play", Shape::kPlay, "floor"},
                       {"Play", Shape::kPlay, "memory", "Play floor"},
                       {"Play", Shape::kPlay, "sqlite", "Move floor"}};

struct Contender {
  Contender(const Rate& rate, const std::string& suffix, const std::string& program)
      : name(rate.name() + suffix),
        subject(rate.store,
                std::vector<std::string>(rate.shape == Shape::kHttp ? 1 : 0, test::kAnyHttpPort),
                program),
        load(subject, rate.shape) {}

  std::string name;
  Subject subject;
  Load load;
};

bool ServesHttp(const std::string& server) {
  return absl::StrContains(test::RunToEnd({{server, "--help"}}).output, "--http-listen");
}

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

void MeasureRates(Report& report, const Options& options) {
  std::vector<std::unique_ptr<Contender>> contenders;
  for (const Rate& rate : kRates) {
    if (!std::regex_search(rate.name(), std::regex(options.only))) continue;
    contenders.push_back(std::make_unique<Contender>(rate, "", "tictactoe-server"));
    for (const std::string& server : options.other_servers) {
      if (rate.store != "floor" && (rate.shape != Shape::kHttp || ServesHttp(server)))
        contenders.push_back(std::make_unique<Contender>(rate, SuffixFor(server), server));
    }
  }
  std::mt19937 random(kSeed);
  constexpr int kTurns = 5 * kRounds;
  for (int turn = 1; turn <= kTurns; ++turn) {
    for (const auto& contender : contenders)
      Add(report, contender->name, contender->load.TakeTurn());
    // So that what one leaves to be flushed doesn't always land on the same other.
    std::shuffle(contenders.begin(), contenders.end(), random);
    if (options.with_peer && turn % (kTurns / kRounds) == 0) Add(report, "boardgame.io", RunPeer());
  }
  for (const Rate& rate : kRates) {
    std::vector<std::string> bases{rate.base};
    for (const std::string& server : options.other_servers)
      bases.push_back(rate.name() + SuffixFor(server));
    for (const std::string& base : bases)
      report.AddRatio("rate: " + rate.name() + " / " + base, rate.name() + ": moves/s",
                      base + ": moves/s");
  }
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

void MeasureArchives(Report& report) {
  constexpr int kCopies = 10;
  const test::ScratchFolder folder;
  std::string table = "player_1,player_2,winner,moves\n";
  for (int copy = 0; copy < kCopies; ++copy) {
    for (const KnownGame& game : KnownGames()) {
      absl::StrAppend(&table, "x", copy, ",o", copy, ",", game.winner, ",\"",
                      absl::StrJoin(game.cells, " ", absl::PairFormatter(",")), "\"\n");
    }
  }
  const std::string file = folder.Write("games.csv", table);
  const size_t games = kCopies * KnownGames().size();
  for (int round = 0; round < kRounds; ++round) {
    const Subject subject("sqlite");
    const auto measure = [&](const std::string& figure, std::vector<std::string> arguments) {
      arguments.insert(arguments.begin(), test::BuiltProgram("tictactoe"));
      const Stopwatch::time_point start = Stopwatch::now();
      const test::Finished run =
          test::RunToEnd({arguments, {"TICTACTOE_SERVER=" + subject.address()}});
      report.Add(absl::StrCat(figure, ", ", games, " games on SQLite: s"), SecondsSince(start));
      Require(run.exit_status == 0, run.errors);
      return run.output;
    };
    const std::vector<std::string> import = {"import", "--json", "--game=gomoku", file};
    Require(nlohmann::json::parse(measure("import", import))["stored"] == games, "games are lost");
    Require(nlohmann::json::parse(measure("import again", import))["had_already"] == games,
            "games are stored twice");
    Require(std::cmp_equal(
                std::ranges::count(measure("export", {"export", "--format=jsonl"}), '\n'), games),
            "games are left out");
  }
}

}  // namespace tictactoe::bench
