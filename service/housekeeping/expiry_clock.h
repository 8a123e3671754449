#pragma once

#include <algorithm>
#include <deque>

#include "service/engine/types.h"

namespace tictactoe::service {

// Tells which games have been idle long enough to expire. A delete can't be undone, so a forward
// jump of the wall clock is believed only once `expire_after` has really passed since. Not
// thread-safe.
class ExpiryClock {
 public:
  explicit ExpiryClock(Duration expire_after) : expire_after_(expire_after) {}

  // Games last active before this have expired. Must be called often, with `uptime`, which
  // never jumps, read before `now`.
  Time Cutoff(Duration uptime, Time now) {
    Time boot = now - uptime;
    // An era that is no earlier than the present one can never again give the earliest cutoff.
    while (!eras_.empty() && eras_.back().boot >= boot - kJitter) {
      boot = std::min(boot, eras_.back().boot);
      eras_.pop_back();
    }
    if (!eras_.empty()) eras_.back().end = std::min(eras_.back().end, uptime);
    eras_.push_back({boot, Duration::max()});
    while (eras_.front().end < uptime - expire_after_) eras_.pop_front();
    return eras_.front().boot + uptime - expire_after_;
  }

 private:
  // Smaller jumps than this are ignored until they add up.
  static constexpr Duration kJitter = std::chrono::seconds(1);

  // A stretch of uptime between jumps.
  struct Era {
    Time boot;  // The wall clock's time less the uptime.
    Duration end;
  };

  const Duration expire_after_;
  std::deque<Era> eras_;  // In order of both members, so the first gives the earliest cutoff.
};

}  // namespace tictactoe::service
