#pragma once

#include <optional>
#include <thread>

#include "service/sessions/expiry_clock.h"
#include "service/sessions/sweep.h"

namespace tictactoe::service {

// Does, on threads of its own, what must happen with no call being made: timeouts, expiry,
// placing older servers' games in the feed, and showing watchers what other servers have played.
class Housekeeper {
 public:
  Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after,
              std::function<Duration()> uptime);

 private:
  // One turn of the sweeps for timeouts and expiry. Returns whether more games may be waiting.
  bool SweepOnce();

  SessionTable& sessions_;
  const std::function<Duration()> uptime_;
  // These are the sweeping thread's.
  std::optional<ExpiryClock> expiry_clock_;
  Sweep timeouts_{sessions_, DueQuery::Index::kDeadline};
  Sweep expiries_{sessions_, DueQuery::Index::kActivity};
  Sweep unplaced_{sessions_, DueQuery::Index::kUnplaced};  // It has a thread of its own.

  std::jthread alarms_, sweeps_, placing_, backstop_;
};

}  // namespace tictactoe::service
