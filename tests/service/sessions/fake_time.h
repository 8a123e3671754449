#pragma once

#include <algorithm>
#include <atomic>

#include "tests/service/sessions/test_referee.h"

namespace tictactoe::service {

// Time that only the test moves. It must outlive the stores and referees that read it.
class FakeTime {
 public:
  Time now() const { return Time(std::chrono::days(1000)) + uptime_.load() + jumps_.load(); }

  // The store sheds nothing, however slow the machine is.
  StoreOptions ForStore() const {
    return {.max_wait = std::chrono::hours(1), .now = [this] { return now(); }};
  }
  // For a server whose wall clock is the store's.
  SessionOptions ForServer() const {
    return {.clocks = {[this] { return now(); }, [this] { return uptime_.load(); }}};
  }
  // For a server whose wall clock is `ahead` by whatever that holds, and doesn't jump with the
  // store's.
  SessionOptions ForReplica(const std::atomic<Duration>& ahead) const {
    SessionOptions options = ForServer();
    options.clocks.wall = [this, &ahead] { return now() - jumps_.load() + ahead.load(); };
    return options;
  }

  // Lets time pass while the server serves, with a heartbeat each second.
  void Serve(Duration duration, TestReferee& server) {
    while (duration > Duration::zero()) {
      const Duration step = std::min<Duration>(duration, std::chrono::seconds(1));
      Skip(step);
      server.Beat();
      duration -= step;
    }
  }
  // Lets time pass at a stroke, as it does for servers that are stopped or frozen.
  void Skip(Duration duration) { uptime_ = uptime_.load() + duration; }
  // Moves the store's wall clock alone.
  void Jump(Duration change) { jumps_ = jumps_.load() + change; }

 private:
  std::atomic<Duration> uptime_ = Duration();
  std::atomic<Duration> jumps_ = Duration();
};

}  // namespace tictactoe::service
