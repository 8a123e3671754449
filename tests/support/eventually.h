#pragma once

#include <chrono>
#include <thread>

namespace tictactoe::test {

// Waits for something that another thread or process brings about. The limit only keeps a broken
// test from hanging: it says nothing about speed.
template <typename Condition>
[[nodiscard]] bool Eventually(Condition condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(180);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace tictactoe::test
