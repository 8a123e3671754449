#include "service/base/thread_pool.h"

#include <sys/resource.h>
#include <unistd.h>

namespace tictactoe::service {

ThreadPool::ThreadPool(int threads) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      while (Task task = Take(stop)) task();
    });
  }
}

void ThreadPool::Add(Task task) {
  {
    MutexLock lock(mutex_);
    waiting_.push_back(std::move(task));
  }
  added_.notify_one();
}

void ThreadPool::RunWaiting() {
  std::deque<Task> tasks;
  {
    MutexLock lock(mutex_);
    tasks.swap(waiting_);
  }
  for (Task& task : tasks) task();
}

ThreadPool::Task ThreadPool::Take(const std::stop_token& stop) {
  MutexLock lock(mutex_);
  added_.wait(mutex_, stop, [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS { return !waiting_.empty(); });
  if (stop.stop_requested()) return nullptr;
  Task task = std::move(waiting_.front());
  waiting_.pop_front();
  return task;
}

std::jthread RunEvery(std::chrono::milliseconds pause, std::function<void()> task) {
  return std::jthread([pause, task = std::move(task)](const std::stop_token& stop) {
    Mutex mutex;
    Condition never_notified;
    MutexLock lock(mutex);
    while (!stop.stop_requested()) {
      task();
      never_notified.wait_for(mutex, stop, pause, [] { return false; });
    }
  });
}

void LowerThreadPriority(ThreadPriority priority) {
  // On Linux this sets one thread's.
  setpriority(PRIO_PROCESS, gettid(), static_cast<int>(priority));
}

}  // namespace tictactoe::service
