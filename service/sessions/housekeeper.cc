#include "service/sessions/housekeeper.h"

#include <condition_variable>

namespace tictactoe::service {
namespace {

// How late a watched game's timeout can be judged.
constexpr std::chrono::milliseconds kAlarmPeriod{20};
// How late any other game's timeout or expiry can be recorded, unless a call gets there first.
constexpr std::chrono::milliseconds kSweepPeriod{100};
// How long a watcher can miss a change whose hint was lost, or whose commit only seemed to fail.
constexpr std::chrono::milliseconds kBackstopPeriod{2000};

// Runs `task` after each pause, or at once if it returns that it has more to do.
std::jthread Every(std::chrono::milliseconds period, auto task) {
  return std::jthread([period, task](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
      if (!task()) stopped.wait_for(lock, stop, period, [] { return false; });
    }
  });
}

}  // namespace

Housekeeper::Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after,
                         std::function<Duration()> uptime)
    : sessions_(sessions), uptime_(std::move(uptime)) {
  if (expire_after) {
    const Duration started = uptime_();
    expiry_clock_.emplace(*expire_after).Cutoff(started, sessions_.now());
  }
  alarms_ = Every(kAlarmPeriod, [this] {
    sessions_.ServingSince();  // So that it notes a recovery when that happens.
    for (const auto& session : sessions_.watched.TakeDue(sessions_.now())) session->Recheck();
    return false;
  });
  sweeps_ = Every(kSweepPeriod, [this] { return SweepOnce(); });
  placing_ = Every(kSweepPeriod, [this] { return unplaced_.RunOnce(Time::max()); });
  backstop_ = Every(kBackstopPeriod, [this] {
    sessions_.Recheck(std::nullopt);
    sessions_.Trim();
    return false;
  });
}

bool Housekeeper::SweepOnce() {
  const bool more = timeouts_.RunOnce(sessions_.now());
  if (!expiry_clock_) return more;
  const Duration uptime = uptime_();
  return expiries_.RunOnce(expiry_clock_->Cutoff(uptime, sessions_.now())) || more;
}

}  // namespace tictactoe::service
