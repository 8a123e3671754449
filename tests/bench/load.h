#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/bench/subject.h"

namespace tictactoe::bench {

// Creates games with ids that the server picks. For the floor it only makes the ids up.
std::vector<std::string> CreateGames(const Subject& subject, int count, int side, int win_length);

// Each has 64 lanes with one request in flight. In all but the last, a lane has 16 live games.
enum class Shape {
  kUnary,       // A Move for each of the games in turn.
  kHttp,        // The same as JSON, with a connection for each lane.
  kPlay,        // A stream of messages with four moves for each of the games.
  kWholeGames,  // A CreateGame for 3x3, and a Move at a time to its end. Each call counts as a
                // move.
};

struct LoadResult {
  double moves_per_second;
  double server_cpu_us_per_move;
  std::vector<double> request_ms;
};

// Plays KnownGames and checks every reply. A game that ends is replaced by one that was created
// while the clock was stopped.
class Load {
 public:
  // The subject must outlive it. Warms the server up.
  Load(const Subject& subject, Shape shape);
  ~Load();

  // Goes on with the games where it left off. Short turns, taken in rotation with whatever it is
  // compared to, keep a machine's changing speed out of the comparison.
  LoadResult TakeTurn();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tictactoe::bench
