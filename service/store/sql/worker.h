#pragma once

#include <deque>
#include <thread>

#include "service/store/sql/job_queue.h"

namespace tictactoe::service {

// One connection, and the thread that runs jobs on it. Each transaction holds the moves that are
// waiting, and a bounded batch of one other class. Thread-safe.
class Worker {
 public:
  static constexpr std::chrono::milliseconds kTickPeriod{500};

  // These run on the worker's thread.
  class Owner {
   public:
    // Takes jobs whose outcomes are set.
    virtual void OnFinished(Jobs jobs) = 0;
    virtual void OnDatabaseFailed(Database::Access access, const absl::Status& cause) = 0;
    // Each kTickPeriod. The worker is `idle` if it has run no job since the last.
    virtual absl::Status OnTick(Database& database, Database::Access access, bool idle) = 0;

   protected:
    ~Owner() = default;
  };

  // Destruction drops the jobs that have not started.
  Worker(std::unique_ptr<Database> database, Database::Access access, StoreOptions options,
         Owner& owner);

  void Add(std::unique_ptr<Job> job) { queue_.Add(std::move(job)); }

 private:
  void Work(const std::stop_token& stop);
  // Runs the jobs as one transaction, and finishes them or tries them again in parts.
  void Run(Jobs jobs);
  absl::Status RunTransaction(Jobs& jobs);
  // Fails the waiting jobs too, which would otherwise wait through a second failure.
  void Fail(Jobs jobs, const absl::Status& cause);
  void Finish(Jobs jobs, const absl::Status& outcome);

  const std::unique_ptr<Database> database_;
  const Database::Access access_;
  const StoreOptions options_;
  Owner& owner_;
  JobQueue queue_;
  // The parts of a batch that some job's damaged rows have failed. They are halved until that job
  // is alone, and meanwhile only moves are taken from the queue.
  std::deque<Jobs> to_retry_;
  std::jthread thread_;
};

}  // namespace tictactoe::service
