#pragma once

#include <array>
#include <deque>
#include <stop_token>

#include "service/base/mutex.h"
#include "service/store/sql/job.h"

namespace tictactoe::service {

// The jobs that wait for one connection, by Priority. Thread-safe.
//
// No job is held back to wait for company: batches grow by themselves under load.
class JobQueue {
 public:
  void Add(std::unique_ptr<Job> job);
  // Returns as soon as there is a job, or `stop` is requested, or after `timeout`.
  void Wait(const std::stop_token& stop, std::chrono::milliseconds timeout);

  // Adds to `batch` the oldest jobs of Priority::kMove, up to kMaxBatchCost.
  void TakeMoves(Jobs& batch);
  // The same for one of the other classes, which take turns. Of the classes that have jobs, the
  // most urgent gets about half of the turns, the next a quarter, and so on.
  void TakeNextClass(Jobs& batch);

  // The jobs of that class and the later ones that were added before `time`. Moves have no time,
  // and match any.
  Jobs TakeAddedBefore(std::chrono::steady_clock::time_point time, Priority most_urgent);

 private:
  struct Class {
    std::deque<std::unique_ptr<Job>> jobs;
    bool had_turn = false;  // Since a later class last had one.
  };

  void TakeFrom(Class& from, Jobs& batch) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Mutex mutex_;
  Condition arrived_;
  std::array<Class, static_cast<int>(Priority::kBackground) + 1> classes_ ABSL_GUARDED_BY(mutex_);
  size_t size_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace tictactoe::service
