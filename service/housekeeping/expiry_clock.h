#pragma once

#include <map>

#include "service/engine/types.h"

namespace tictactoe::service {

// Tells which games have been idle long enough to expire. A delete can't be undone, so a forward
// jump of the wall clock is believed only once `expire_after` has really passed since. Not
// thread-safe.
class ExpiryClock {
 public:
  explicit ExpiryClock(Duration expire_after) : expire_after_(expire_after) {}

  // Games last active before this have expired. Must be called often, with `uptime`, which never
  // jumps, read before `now`.
  Time Cutoff(Duration uptime, Time now) {
    if (!last_seen_.empty()) last_seen_[boot_] = uptime;  // Any jump may have come only just now.
    boot_ = std::chrono::floor<std::chrono::duration<int64_t, std::centi>>(now - uptime);
    last_seen_[boot_] = uptime;
    while (last_seen_.begin()->second < uptime - expire_after_)
      last_seen_.erase(last_seen_.begin());
    return last_seen_.begin()->first + uptime - expire_after_;
  }

 private:
  const Duration expire_after_;
  Time boot_;  // The wall clock's time less the uptime, which changes only when that clock jumps.
  std::map<Time, Duration>
      last_seen_;  // For each value of boot_, the last uptime at which it held.
};

}  // namespace tictactoe::service
