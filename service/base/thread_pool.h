#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "service/base/mutex.h"

namespace tictactoe::service {

// Runs tasks on a fixed number of threads, starting them in the order in which they were added.
// Destruction waits for the tasks that are running, and drops the rest. Thread-safe.
class ThreadPool {
 public:
  using Task = absl::AnyInvocable<void()>;

  explicit ThreadPool(int threads);

  void Add(Task task);
  // Runs the tasks that are waiting, on the calling thread.
  void RunWaiting();
  // Waits for the tasks that are running. The pool's threads start no other afterwards.
  void Stop() { threads_.clear(); }

 private:
  // Waits for a task. Returns null once `stop` is requested.
  Task Take(const std::stop_token& stop);

  Mutex mutex_;
  Condition added_;
  std::deque<Task> waiting_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::jthread> threads_;
};

// Starts a thread that runs `task` and then pauses, over and over, until the result is destroyed.
std::jthread RunEvery(std::chrono::milliseconds pause, std::function<void()> task);

// The values are niceness.
enum class ThreadPriority { kLow = 10, kLowest = 19 };

// Makes the calling thread give way to those of higher priority, for good.
void LowerThreadPriority(ThreadPriority priority = ThreadPriority::kLow);

}  // namespace tictactoe::service
