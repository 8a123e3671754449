#pragma once

#include <chrono>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "service/store/sql/database.h"

namespace tictactoe::service {

// What a write or a refresh needs to know of a game, short of its log.
struct GameHead {
  std::string id;
  int64_t format = 0;
  int length = 0;
  std::optional<Time> deadline_bound;
  bool has_position = false;
  bool has_result = false;
};

// What the jobs of one transaction share, so that one statement can serve them all.
struct Batch {
  // The most that a batch takes on of one Priority, in the unit of Job::cost.
  static constexpr int kMaxCost = 8192;

  Database& database;
  // Jobs add to `keys` as they prepare, and find `heads` filled when they run. A writer holds these
  // games' locks by then. A game that is gone has no head.
  std::vector<GameKey> keys;
  absl::flat_hash_map<GameKey, GameHead> heads;

  int entries_left_to_read = kMaxCost;
  // A read found something that its caller didn't know to be committed.
  bool needs_confirming = false;

  std::vector<SqlValue> entry_rows;
  std::vector<GameKey> feed_keys;  // The games that go to the end of the feed.
  std::vector<std::string> changed_ids;
  int games_created = 0;
};

// One request to a SQL store. All of a batch's jobs prepare, and after one round trip all run, so a
// batch costs two round trips whatever it holds. Both steps are repeated if another job's damaged
// rows fail the transaction. Losing a race must affect no rows and raise no error.
class Job {
 public:
  virtual ~Job() = default;

  virtual void Prepare(Batch&) {}
  virtual void Run(Batch&) {}
  // Called once, after `outcome` is set.
  virtual void Answer() = 0;

  Priority priority = Priority::kBackground;
  int cost = 1;  // About the time that it takes to insert so many entries.
  // Jobs go in this order, a new game's id and then a key, so that no two servers deadlock.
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
