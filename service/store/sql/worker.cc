#include "service/store/sql/worker.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "service/base/refusal.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {

using Stopwatch = std::chrono::steady_clock;

Worker::Worker(std::unique_ptr<Database> database, Database::Access access, StoreOptions options,
               Owner& owner)
    : database_(std::move(database)),
      access_(access),
      options_(std::move(options)),
      owner_(owner),
      thread_(std::bind_front(&Worker::Work, this)) {}

void Worker::Work(const std::stop_token& stop) {
  Stopwatch::time_point next_tick = Stopwatch::now() + kTickPeriod;
  for (bool idle = true; !stop.stop_requested();) {
    if (to_retry_.empty()) queue_.Wait(stop, kTickPeriod);
    if (Jobs overdue = queue_.TakeOverdue(Stopwatch::now() - options_.max_wait); !overdue.empty()) {
      Finish(std::move(overdue),
             Refusal(reason::kOverloaded, "the database is too far behind; try again later"));
    }

    Jobs jobs;
    queue_.TakeMoves(jobs);
    if (to_retry_.empty()) queue_.TakeNextClass(jobs);
    idle &= jobs.empty();
    if (!jobs.empty()) Run(std::move(jobs));
    if (!to_retry_.empty()) {
      Jobs again = std::move(to_retry_.front());
      to_retry_.pop_front();
      Run(std::move(again));
    }

    if (Stopwatch::now() < next_tick) continue;
    const absl::Status status = owner_.OnTick(*database_, access_, std::exchange(idle, true));
    if (!status.ok()) Fail({}, status);
    next_tick = Stopwatch::now() + kTickPeriod;
  }
}

void Worker::Run(Jobs jobs) {
  const absl::Status outcome = RunTransaction(jobs);
  if (!outcome.ok() && !absl::IsDataLoss(outcome)) return Fail(std::move(jobs), outcome);
  if (outcome.ok() || jobs.size() == 1) return Finish(std::move(jobs), outcome);

  // Moves are tried again at once, and the rest as the loop gets to them.
  const auto others =
      std::ranges::partition(jobs, [](auto& job) { return job->priority == Priority::kMove; });
  const auto split = others.empty() || others.size() == jobs.size()
                         ? jobs.begin() + std::ssize(jobs) / 2
                         : others.begin();
  for (const auto& [begin, end] : {std::pair(jobs.begin(), split), std::pair(split, jobs.end())}) {
    Jobs part(std::make_move_iterator(begin), std::make_move_iterator(end));
    part.front()->priority == Priority::kMove ? Run(std::move(part))
                                              : to_retry_.push_front(std::move(part));
  }
}

absl::Status Worker::RunTransaction(Jobs& jobs) {
  const Stopwatch::time_point start = Stopwatch::now();
  const bool writing = access_ == Database::Access::kWrite;
  if (writing) std::ranges::stable_sort(jobs, {}, &Job::lock_order);
  Batch batch{*database_};
  database_->Begin(access_);
  for (const auto& job : jobs) job->Prepare(batch);
  if (!batch.keys_to_lock.empty()) database_->LockGames(batch.keys_to_lock);
  if (!batch.refreshes.empty()) ReadForRefreshes(batch);
  if (batch.awaits_rows) database_->Await();

  for (const auto& job : jobs) job->Run(batch);
  absl::flat_hash_set<GameKey> lost;
  if (!batch.holds.empty()) {
    database_->AppendEntries(batch.logs, batch.entry_rows, [&](const SqlRow& row) {
      *batch.holds[row.Integer(0)] = false;
      lost.insert(batch.logs[row.Integer(0)].key);
    });
  }
  if (!batch.feed_keys.empty() || !batch.new_ids.empty())
    database_->AppendToFeed(batch.feed_keys, batch.new_ids);
  if (batch.needs_confirming) {
    database_->ConfirmReads();
  } else if (!batch.refreshes.empty()) {
    database_->ConfirmReadsIfChanged(batch.logs);
  }
  const absl::Status outcome = database_->End();

  if (outcome.ok() && options_.on_commit &&
      (batch.rows_created > 0 || batch.keys_to_lock.size() > lost.size())) {
    int size = batch.rows_created;
    for (size_t i = 0; i < batch.entry_rows.size(); i += kEntryColumns)
      size += !lost.contains(std::get<GameKey>(batch.entry_rows[i]));
    options_.on_commit(size, Stopwatch::now() - start);
  }
  return outcome;
}

void Worker::Fail(Jobs jobs, const absl::Status& cause) {
  owner_.OnDatabaseFailed(access_, cause);
  to_retry_.push_back(queue_.TakeAll());
  for (Jobs& waiting : std::exchange(to_retry_, {}))
    std::ranges::move(waiting, std::back_inserter(jobs));
  // The cause may name hosts and users, so it is for the operator alone.
  Finish(std::move(jobs),
         Refusal(reason::kStoreUnavailable,
                 "the database is down or full; try again, a move with its move_number"));
}

void Worker::Finish(Jobs jobs, const absl::Status& outcome) {
  for (const auto& job : jobs) job->outcome = outcome;
  owner_.OnFinished(std::move(jobs));
}

}  // namespace tictactoe::service
