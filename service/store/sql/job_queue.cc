#include "service/store/sql/job_queue.h"

#include <algorithm>

namespace tictactoe::service {

void JobQueue::Add(std::unique_ptr<Job> job) {
  if (!IsMove(job->priority)) job->queued = std::chrono::steady_clock::now();
  {
    MutexLock lock(mutex_);
    classes_[static_cast<int>(job->priority)].jobs.push_back(std::move(job));
    if (++size_ > 1) return;
  }
  arrived_.notify_one();
}

void JobQueue::Wait(const std::stop_token& stop, std::chrono::milliseconds timeout) {
  MutexLock lock(mutex_);
  arrived_.wait_for(mutex_, stop, timeout,
                    [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS { return size_ > 0; });
}

void JobQueue::TakeMoves(Jobs& batch) {
  MutexLock lock(mutex_);
  TakeFrom(classes_.front(), batch);
}

void JobQueue::TakeNextClass(Jobs& batch) {
  MutexLock lock(mutex_);
  const auto others = absl::MakeSpan(classes_).subspan(1);
  auto next =
      std::ranges::find_if(others, [](const Class& c) { return !c.jobs.empty() && !c.had_turn; });
  if (next == others.end()) {
    for (Class& other : others) other.had_turn = false;
    next = std::ranges::find_if(others, [](const Class& c) { return !c.jobs.empty(); });
    if (next == others.end()) return;
  }
  for (auto before = others.begin(); before != next; ++before) before->had_turn = false;
  next->had_turn = true;
  TakeFrom(*next, batch);
}

void JobQueue::TakeFrom(Class& from, Jobs& batch) {
  for (int cost = 0; cost < kMaxBatchCost && !from.jobs.empty(); from.jobs.pop_front(), --size_) {
    cost += batch.emplace_back(std::move(from.jobs.front()))->cost;
  }
}

Jobs JobQueue::TakeAddedBefore(std::chrono::steady_clock::time_point time, Priority most_urgent) {
  MutexLock lock(mutex_);
  Jobs taken;
  for (auto& [jobs, had_turn] : absl::MakeSpan(classes_).subspan(static_cast<int>(most_urgent))) {
    for (; !jobs.empty() && jobs.front()->queued < time; jobs.pop_front(), --size_)
      taken.push_back(std::move(jobs.front()));
  }
  return taken;
}

}  // namespace tictactoe::service
