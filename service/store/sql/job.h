#pragma once

#include <chrono>
#include <memory>

#include "service/store/sql/database.h"

namespace tictactoe::service {

class Refresh;

// What the jobs of one transaction share, so that one statement can serve them all.
struct Batch {
  // The most that a batch takes on of one Priority, in the unit of Job::cost.
  static constexpr int kMaxCost = 8192;

  Database& database;
  // Some job can't run until it has the rows that it asked for as it prepared.
  bool awaits_rows = false;
  // Those that a reader is to refresh, or a writer to append to.
  std::vector<LogEnd> logs;

  // For a reader.
  std::vector<Refresh*> refreshes;  // One for each of `logs`.
  int logs_to_read = 0;             // Those, and loads.
  bool needs_confirming = false;    // A read may find what its caller didn't know to be committed.

  // For a writer.
  std::vector<GameKey> keys_to_lock;  // They are locked by the time that jobs run.
  std::vector<bool*> holds;           // For each of `logs`: cleared if it has lost a race.
  std::vector<SqlValue> entry_rows;
  std::vector<GameKey> feed_keys;  // With the next, the games that may go to the end of the feed.
  std::vector<absl::string_view> new_ids;
  int rows_created = 0;  // New games, and their openings' entries.
};

// One request to a SQL store. All of a batch's jobs prepare, and then all run. Their statements
// travel together with the commit, so a write must carry its own conditions: losing a race must
// change no game and raise no error. That is one round trip, or two with Batch::awaits_rows. Both
// steps are repeated if another job's damaged rows fail the transaction.
class Job {
 public:
  virtual ~Job() = default;

  virtual void Prepare(Batch&) {}
  virtual void Run(Batch&) {}
  // Called once, after `outcome` is set.
  virtual void Answer() = 0;

  Priority priority = Priority::kBackground;
  int cost = 1;  // About the time that it takes to insert so many entries.
  // Jobs go in this order, a new game's id and then a key, so that no two servers deadlock. Only
  // the delete of a damaged game locks out of turn.
  std::pair<absl::string_view, GameKey> lock_order;
  std::chrono::steady_clock::time_point queued;
  absl::Status outcome;  // Of its transaction.
};

using Jobs = std::vector<std::unique_ptr<Job>>;

// A job whose result waits until its transaction has ended.
template <typename Result>
class JobWithResult : public Job {
 public:
  JobWithResult(Priority job_priority, int job_cost, Callback<Result> done)
      : done_(std::move(done)) {
    priority = job_priority;
    cost = job_cost;
  }

  void Answer() override { done_(outcome.ok() ? std::move(result_) : outcome); }

 protected:
  absl::StatusOr<Result> result_;

 private:
  Callback<Result> done_;
};

}  // namespace tictactoe::service
