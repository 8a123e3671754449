#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace tictactoe::service {

// A thread that runs `tick`, then rests for `period`, until it is destroyed.
inline std::jthread Ticker(std::chrono::milliseconds period, std::function<void()> tick) {
  return std::jthread([period, tick = std::move(tick)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
      tick();
      stopped.wait_for(lock, stop, period, [] { return false; });
    }
  });
}

}  // namespace tictactoe::service
