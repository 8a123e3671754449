#pragma once

#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include "service/base/mutex.h"

namespace tictactoe::service {

// A thread that hands each item to `consume`, in order. Destruction drops the items that are still
// waiting. Thread-safe.
template <typename Item>
class BackgroundQueue {
 public:
  explicit BackgroundQueue(std::function<void(Item)> consume)
      : consume_(std::move(consume)), thread_(std::bind_front(&BackgroundQueue::Work, this)) {}

  void Add(Item item) {
    {
      MutexLock lock(mutex_);
      waiting_.push_back(std::move(item));
    }
    arrived_.notify_one();
  }

  // Waits for the items being consumed. No later ones are.
  void Stop() { thread_ = {}; }

 private:
  void Work(const std::stop_token& stop) {
    for (std::vector<Item> items; !stop.stop_requested(); items.clear()) {
      {
        MutexLock lock(mutex_);
        arrived_.wait(mutex_, stop,
                      [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS { return !waiting_.empty(); });
        items.swap(waiting_);
      }
      for (Item& item : items) consume_(std::move(item));
    }
  }

  const std::function<void(Item)> consume_;
  Mutex mutex_;
  Condition arrived_;
  std::vector<Item> waiting_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;
};

}  // namespace tictactoe::service
