#pragma once

#include <atomic>
#include <deque>
#include <thread>

#include "service/store/sql/job_queue.h"

namespace tictactoe::service {

// One connection, and the thread that runs jobs on it. Each transaction holds the moves that are
// waiting, and a bounded batch of one other class. With a distant database, several are in flight.
// Thread-safe.
class Worker {
 public:
  // With Access::kRead, the jobs must be for a ReadBatch, and otherwise for a WriteBatch.
  // `on_finished` takes jobs whose outcomes are set. Destruction drops those that have not started.
  Worker(std::unique_ptr<Database> database, Database::Access access, StoreOptions options,
         std::function<void(Jobs)> on_finished);

  void Add(std::unique_ptr<Job> job) { queue_.Add(std::move(job)); }

  // As in Store, for this connection.
  absl::Status health() const;

 private:
  void Work(const std::stop_token& stop);
  // Takes out the jobs whose callers have gone, and finishes them.
  void DropUnwanted(Jobs& jobs);
  // Sends the jobs as one transaction.
  void Start(Jobs jobs);
  // Finishes the jobs of a transaction, or leaves them to be tried again in parts.
  void OnEnded(Jobs jobs, const absl::Status& outcome);
  void RetryNextPart();
  // Finds out whether a connection that has failed works again.
  void TryToRecover();
  // Fails the waiting jobs too, which would otherwise wait through a second failure.
  void Fail(Jobs jobs, const absl::Status& cause);
  void Finish(Jobs jobs, const absl::Status& outcome);

  const std::unique_ptr<Database> database_;
  const Database::Access access_;
  const StoreOptions options_;
  const std::function<void(Jobs)> on_finished_;
  JobQueue queue_;
  // The parts of a batch that some job's damaged rows have failed. They are halved until that job
  // is alone, and meanwhile only moves are taken from the queue.
  std::deque<Jobs> to_retry_;
  int other_cost_in_flight_ = 0;  // Of the jobs that are not of Priority::kMove.

  std::atomic<bool> healthy_ = true;
  mutable Mutex mutex_;
  absl::Status last_failure_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;
};

}  // namespace tictactoe::service
