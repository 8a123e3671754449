#pragma once

#include <chrono>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include "service/base/mutex.h"

namespace tictactoe::service {

// A thread that takes all the jobs that arrived while it was busy, as one batch. No timer holds a
// job back: a lone one starts at once, and batches grow by themselves under load.
template <typename Job>
class BatchWorker {
 public:
  static constexpr std::chrono::milliseconds kIdlePeriod{500};

  // `run` also gets an empty batch after each idle period. Destruction drops the waiting jobs.
  explicit BatchWorker(std::function<void(std::vector<Job>&)> run)
      : run_(std::move(run)), thread_(std::bind_front(&BatchWorker::Work, this)) {}

  void Add(Job job) {
    {
      MutexLock lock(mutex_);
      waiting_.push_back(std::move(job));
      if (waiting_.size() > 1) return;
    }
    arrived_.notify_one();
  }

  std::vector<Job> TakeWaiting() {
    MutexLock lock(mutex_);
    return std::exchange(waiting_, {});
  }

 private:
  void Work(const std::stop_token& stop) {
    for (std::vector<Job> batch;; batch.clear()) {
      {
        MutexLock lock(mutex_);
        arrived_.wait_for(mutex_, stop, kIdlePeriod,
                          [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS { return !waiting_.empty(); });
        batch.swap(waiting_);
      }
      if (stop.stop_requested()) return;
      run_(batch);
    }
  }

  const std::function<void(std::vector<Job>&)> run_;
  Mutex mutex_;
  Condition arrived_;
  std::vector<Job> waiting_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;
};

}  // namespace tictactoe::service
