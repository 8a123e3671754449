#pragma once

#include <chrono>
#include <memory>
#include <stop_token>

#include "service/store/sql/database.h"

namespace tictactoe::service {

// The most that a batch takes on of one Priority, in the unit of Job::cost.
inline constexpr int kMaxBatchCost = 8192;

// The requests that share one transaction: a ReadBatch or a WriteBatch. Each request is a method,
// whose last argument receives the result. That must hold a default value to begin with, and the
// arguments must last until the batch has ended.
class Batch {
 public:
  virtual ~Batch() = default;
  // Sends whatever statements are left, once all the requests have been made.
  virtual void Send() = 0;
  // Completes the results, once the statements have succeeded.
  virtual void Finish() = 0;
};

// One request to a SQL store, while it waits for a batch and then for its answer.
class Job {
 public:
  virtual ~Job() = default;

  // Is called again, with a new batch, if another job's damaged rows fail the transaction.
  virtual void AddTo(Batch& batch) = 0;
  // Is called once, after `outcome` is set.
  virtual void Answer() = 0;

  Priority priority = Priority::kBackground;
  int cost = 1;  // About the time that it takes to insert so many entries.
  std::chrono::steady_clock::time_point queued;
  std::stop_token caller_gone;  // The job is not started once its caller has gone.
  absl::Status outcome;         // Of its transaction.
};

using Jobs = std::vector<std::unique_ptr<Job>>;

inline bool IsUrgent(const std::unique_ptr<Job>& job) { return job->priority == Priority::kMove; }

// The job that calls `request(batch, result)`, and gives `done` that result once it is committed.
template <typename KindOfBatch, typename Result, typename Request>
std::unique_ptr<Job> NewJob(Priority priority, int cost, Request request, Callback<Result> done) {
  struct Typed final : Job {
    Typed(Request to_make, Callback<Result> callback)
        : request(std::move(to_make)), done(std::move(callback)) {}

    void AddTo(Batch& batch) override {
      result = Result();
      request(static_cast<KindOfBatch&>(batch), result);
    }
    void Answer() override { done(outcome.ok() ? std::move(result) : outcome); }

    Request request;
    Callback<Result> done;
    absl::StatusOr<Result> result;
  };
  auto job = std::make_unique<Typed>(std::move(request), std::move(done));
  job->priority = priority;
  job->cost = cost;
  return job;
}

}  // namespace tictactoe::service
