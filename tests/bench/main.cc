#include <functional>
#include <iostream>
#include <set>

#include "absl/strings/str_split.h"
#include "absl/synchronization/mutex.h"
#include "tests/bench/sections.h"

int main(int argc, char** argv) {
  namespace bench = tictactoe::bench;
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  std::set<std::string> chosen(argv + 1, argv + argc);
  const bool json = chosen.erase("--json") > 0;
  const auto take_value = [&](const std::string& flag) {
    const auto found = chosen.lower_bound(flag);
    return found != chosen.end() && found->starts_with(flag)
               ? chosen.extract(found).value().substr(flag.size())
               : "";
  };
  const bench::Options options{chosen.erase("--peer") > 0,
                               absl::StrSplit(take_value("--against="), ',', absl::SkipEmpty()),
                               take_value("--only=")};
  const std::pair<std::string, std::function<void(bench::Report&)>> sections[] = {
      {"engine", bench::MeasureEngine},
      {"rates", [&](bench::Report& report) { bench::MeasureRates(report, options); }},
      {"trips", [&](bench::Report& report) { bench::MeasureRoundTrips(report, options); }},
      {"replay", bench::MeasureReplay},
      {"archives", bench::MeasureArchives},
      {"readers", bench::MeasureReaders},
      {"pauses", bench::MeasureMovesAfterPauses},
      {"watchers", bench::MeasureWatchers},
      {"bytes", bench::MeasureBytesOfGames},
      {"scale", bench::MeasureScale},
      {"results", bench::MeasureResults},
      {"live", bench::MeasureLiveGames},
      {"upgrade", bench::MeasureUpgrade},
      {"fairness", bench::MeasureFairness},
      {"bots", bench::MeasureBots},
      {"reviews", bench::MeasureReviews},
      {"unread", bench::MeasureUnreadBoards},
      {"cache", bench::MeasureCache},
      {"soak", bench::MeasureSoak}};

  size_t known = 0;
  for (const auto& [name, measure] : sections) known += chosen.count(name);
  if (known != chosen.size()) {
    std::cerr << "usage: scripts/bench [--json] [--peer] [--against=SERVER,...] [--only=REGEX]";
    for (const auto& [name, measure] : sections) std::cerr << " [" << name << "]";
    std::cerr << "\n";
    return 2;
  }
  bench::Report report;
  for (const auto& [name, measure] : sections) {
    if (!chosen.empty() && !chosen.contains(name)) continue;
    std::cerr << "measuring " << name << "\n";
    measure(report);
  }
  json ? report.PrintJson() : report.PrintTable();
}
