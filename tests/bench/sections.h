#pragma once

// The parts of the benchmark. docs/performance.md gives each one's method.

#include "tests/bench/report.h"

namespace tictactoe::bench {

// Things that are compared take turns, at least this many times each.
inline constexpr int kRounds = 3;

void MeasureEngine(Report& report);
void MeasureRates(Report& report, bool with_peer);
void MeasureReplay(Report& report);
void MeasureReaders(Report& report);
void MeasureMovesAfterPauses(Report& report);
void MeasureWatchers(Report& report);
void MeasureScale(Report& report);
void MeasureResults(Report& report);
void MeasureLiveGames(Report& report);
void MeasureUpgrade(Report& report);
void MeasureFairness(Report& report);
void MeasureCache(Report& report);

}  // namespace tictactoe::bench
