#pragma once

#include <string>
#include <vector>

#include "tests/bench/subject.h"

namespace tictactoe::bench {

// Creates games with ids that the server picks. For the floor it only makes the ids up.
std::vector<std::string> CreateGames(const Subject& subject, int count, int side, int win_length);

// Both have 64 lanes, each with one request in flight and 16 live games of its own.
enum class Shape {
  kUnary,  // A Move for each of the games in turn.
  kPlay,   // A stream of messages with four moves for each of the games.
};

inline constexpr int kLiveGames = 64 * 16;

struct LoadResult {
  double moves_per_second;
  double server_cpu_us_per_move;
  std::vector<double> request_ms;
};

// Plays KnownGames and checks every reply, until the time is up or it runs out of games. A game
// that ends is replaced by one of `games`, which are all created before the clock starts.
LoadResult RunLoad(const Subject& subject, Shape shape, int games, double seconds);

}  // namespace tictactoe::bench
