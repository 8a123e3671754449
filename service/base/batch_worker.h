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

  // `run` also gets an empty batch after each idle period.
  explicit BatchWorker(std::function<void(std::vector<Job>&)> run)
      : run_(std::move(run)), thread_(&BatchWorker::Work, this) {}

  // Jobs that have not started are dropped.
  ~BatchWorker() {
    {
      MutexLock lock(mutex_);
      stopping_ = true;
    }
    arrived_.notify_one();
    thread_.join();
  }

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
  void Work() {
    for (std::vector<Job> batch; Take(batch); batch.clear()) run_(batch);
  }

  bool Take(std::vector<Job>& batch) {
    MutexLock lock(mutex_);
    if (waiting_.empty() && !stopping_) arrived_.wait_for(mutex_, kIdlePeriod);
    batch.swap(waiting_);
    return !stopping_;
  }

  const std::function<void(std::vector<Job>&)> run_;
  Mutex mutex_;
  Condition arrived_;
  std::vector<Job> waiting_ ABSL_GUARDED_BY(mutex_);
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::thread thread_;
};

}  // namespace tictactoe::service
