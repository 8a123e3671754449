#pragma once

#include <optional>
#include <thread>

#include "service/sessions/session_table.h"

namespace tictactoe::service {

// Does, on threads of its own, what must happen with no call being made: heartbeats, timeouts,
// finding bots' turns that were dropped, expiry, eviction, and showing watchers what other servers
// and outages have changed.
class Housekeeper {
 public:
  // Waits for a first heartbeat, so the server must be about to take moves. With `expire_after`,
  // deletes games with no move or ending for that long, outages aside, unless a clock is running or
  // a bot is on turn.
  Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after);
  ~Housekeeper() { stopping_ = true; }

 private:
  // Starts the thread that rechecks watched games, and trims the table of sessions.
  std::jthread StartRechecks();
  // Starts the thread that sweeps one index, for the games that are due before the cutoff.
  std::jthread StartSweep(DueQuery::Index index, std::function<Time(const ClockReading&)> cutoff);
  // Visits each game that the query finds, a batch at a time, and gives up if the store fails.
  // Returns the last game that was damaged, or else the query's `after`.
  DueGame Sweep(DueQuery query);
  // Records the game's timeout, deletes it if it has expired, or else saves its indexed state.
  // Gives true if the game has expired.
  Pending<bool> Visit(const std::string& id, const DueQuery& query);

  SessionTable& sessions_;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace tictactoe::service
