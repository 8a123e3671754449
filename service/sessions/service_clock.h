#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "service/base/mutex.h"
#include "service/store/store.h"

namespace tictactoe::service {

// Time since the machine started. It never jumps, and goes on while the machine is suspended.
Duration Uptime();

// This machine's two clocks, which tests replace.
struct LocalClocks {
  std::function<Time()> wall = WallClock;
  std::function<Duration()> uptime = Uptime;
};

// What a server knows of time, from one heartbeat to the next.
struct ClockReading {
  // A moment that turns out to have been read during an outage becomes the last heartbeat's.
  Moment Redate(Moment moment) const;
  // Whether the last heartbeat is so recent that no outage can have been missed by that moment,
  // other than one of under kShortestOutage.
  bool Covers(Moment moment) const;
  // Whether the game's clock can be judged at that moment without a further heartbeat. A deadline
  // has passed only once a heartbeat has shown that a move could have been taken until then.
  bool CanJudge(const Game& game, Moment moment) const;

  Moment now;
  std::optional<Moment> last_beat;  // Nothing until a heartbeat has succeeded.
  bool wall_clock_jumped = false;   // Since then.
  std::shared_ptr<const Outages> outages;
};

// The time by which games are played, which is the store's, and the outages in it. Heartbeats set
// this clock, and the machine's uptime carries it from one to the next. So replicas agree whatever
// their own wall clocks say, and reading the time takes no round trip. Thread-safe.
class ServiceClock {
 public:
  ServiceClock(Store& store, LocalClocks local);

  Moment Now() const;
  ClockReading Read() const;

  // Calls `done` after a heartbeat that began no sooner than this call, with whether it succeeded.
  // Callers that wait together share one. If no server calls this for kShortestOutage, that is an
  // outage.
  void Beat(Callback<bool> done);
  // Sends a last heartbeat, as the server stops taking moves. Every later one fails.
  void Stop();

 private:
  struct LocalTime {
    Duration uptime;
    Time boot_time;
  };

  void Enqueue(Callback<bool> done, bool is_last);
  // Sends one heartbeat for all who are waiting.
  void Send();
  void SetBy(const Heartbeat& beat, LocalTime sent);
  LocalTime ReadLocalClocks() const;
  Moment NowAt(Duration uptime) const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Store& store_;
  const LocalClocks local_;

  mutable Mutex mutex_;
  // When the uptime was zero, by the store's clock and by this machine's. Only a jump changes these
  // by much.
  Time store_boot_time_ ABSL_GUARDED_BY(mutex_);
  Time local_boot_time_ ABSL_GUARDED_BY(mutex_);
  std::optional<Moment> last_beat_ ABSL_GUARDED_BY(mutex_);
  // Games share this, so it is replaced and never changed.
  std::shared_ptr<const Outages> outages_ ABSL_GUARDED_BY(mutex_) = std::make_shared<Outages>();
  std::vector<Callback<bool>> waiting_ ABSL_GUARDED_BY(mutex_);  // For the next heartbeat.
  bool sending_ ABSL_GUARDED_BY(mutex_) = false;
  bool stopped_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace tictactoe::service
