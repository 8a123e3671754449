#pragma once

#include <list>
#include <string>
#include <vector>

#include "service/base/background_queue.h"
#include "service/store/store.h"

namespace tictactoe::service {

struct Standing {
  std::string player;
  int wins = 0;
  int draws = 0;
  int losses = 0;

  bool operator==(const Standing&) const = default;
};

struct StandingsQuery {
  Labels labels;       // All must match.
  std::string player;  // Unless it is empty, only this player's row is given.
  int limit = 1;
  // Asked before each slice of games, with the most rows that may be held after it. An error ends
  // the count. It is destroyed before the answer is given.
  absl::AnyInvocable<absl::Status(int64_t rows)> may_go_on = [](int64_t) {
    return absl::OkStatus();
  };
};

// Counts standings, a slice of games at a time and on a thread of its own, so that a count of any
// size delays no move. Thread-safe.
class Scorekeeper {
 public:
  explicit Scorekeeper(Store& store);
  ~Scorekeeper();

  // Gives the rows by points and then by name. Each game that had ended before the call counts
  // once.
  void Count(StandingsQuery query, Callback<std::vector<Standing>> done);
  // After this it leaves the store alone. Counts that are under way are never answered.
  void Stop() { steps_.Stop(); }

 private:
  struct Tally;
  using Step = absl::AnyInvocable<void()>;

  // Counts take turns, a slice each, so that few slices are in the store's queue at a time.
  struct Lane {
    int max_running;
    int running = 0;
    std::list<std::unique_ptr<Tally>> waiting;
  };

  // All of these run on its own thread.
  void AwaitTurn(std::unique_ptr<Tally> tally, Lane& lane);
  void StartTurns(Lane& lane);
  void EndTurn(std::unique_ptr<Tally> tally, Lane& lane, const absl::StatusOr<Rows<Score>>& scores);

  Store& store_;
  // Most counts need only their first slice, which doesn't wait for the long ones.
  Lane first_slices_;
  Lane later_slices_;
  BackgroundQueue<Step> steps_{[](Step step) { step(); }};
};

}  // namespace tictactoe::service
