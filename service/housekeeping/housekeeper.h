#pragma once

#include <optional>
#include <thread>

#include "service/housekeeping/expiry_clock.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {

inline Duration SteadyClock() {
  return std::chrono::floor<Duration>(std::chrono::steady_clock::now().time_since_epoch());
}

struct HousekeepingOptions {
  // Deletes games with no move or ending for this long, unless a clock is running.
  std::optional<Duration> expire_after;
  std::function<Duration()> uptime = SteadyClock;  // A clock that never jumps.
};

// Does, on threads of its own, what must happen with no call being made: timeouts, expiry,
// eviction, and showing watchers what other servers have played.
class Housekeeper {
 public:
  Housekeeper(SessionTable& sessions, const HousekeepingOptions& options);
  ~Housekeeper() { stopping_ = true; }

 private:
  // Starts the thread that sweeps one index, for the games that are due before `cutoff()`.
  std::jthread StartSweep(DueQuery::Index index, std::function<Time()> cutoff);
  // Visits each game that the query finds, a batch at a time, and gives up if the store fails.
  // Returns the last game that was damaged, or else the query's `after`.
  DueGame Sweep(DueQuery query);
  // Records the game's timeout, deletes it if it has expired, or else saves its indexed state.
  Pending<bool> Visit(const std::string& id, const DueQuery& query);

  SessionTable& sessions_;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace tictactoe::service
