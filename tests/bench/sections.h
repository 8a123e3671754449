#pragma once

// The parts of the benchmark. docs/performance.md gives each one's method.

#include <set>

#include "tests/bench/report.h"

namespace tictactoe::bench {

// Things that are compared take turns, at least this many times each.
inline constexpr int kRounds = 3;

// What ends the names of another build's figures. Most builds' files have the same name.
inline std::string SuffixFor(const std::string& server) { return ", " + server; }

struct Options {
  bool with_peer = false;
  std::set<std::string> other_servers;  // Paths of other builds, to take turns with this one.
  std::string only;                     // A regular expression that picks rates by name.
};

void MeasureEngine(Report& report);
void MeasureRates(Report& report, const Options& options);
void MeasureRoundTrips(Report& report, const Options& options);
void MeasureReplay(Report& report);
void MeasureArchives(Report& report);
void MeasureReaders(Report& report);
void MeasureMovesAfterPauses(Report& report);
void MeasureWatchers(Report& report);
void MeasureBytesOfGames(Report& report);
void MeasureScale(Report& report);
void MeasureResults(Report& report);
void MeasureLiveGames(Report& report);
void MeasureUpgrade(Report& report);
void MeasureFairness(Report& report);
void MeasureBots(Report& report);
void MeasureReviews(Report& report);
void MeasureUnreadBoards(Report& report);
void MeasureCache(Report& report);
void MeasureSoak(Report& report);

}  // namespace tictactoe::bench
