#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace tictactoe::test {

// Waits for something that another thread or process brings about. The limit only keeps a broken
// test from hanging: it says nothing about speed.
template <typename Condition>
[[nodiscard]] bool Eventually(Condition condition) {
  using std::chrono::milliseconds;
  const auto start = std::chrono::steady_clock::now();
  while (!condition()) {
    const auto waited = std::chrono::ceil<milliseconds>(std::chrono::steady_clock::now() - start);
    if (waited > std::chrono::seconds(180)) return false;
    // A long wait asks less often, which leaves the processor to other tests.
    std::this_thread::sleep_for(std::clamp(waited / 20, milliseconds(2), milliseconds(50)));
  }
  return true;
}

}  // namespace tictactoe::test
