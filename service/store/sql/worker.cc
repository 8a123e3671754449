#include "service/store/sql/worker.h"

#include <algorithm>
#include <random>

#include "service/base/refusal.h"
#include "service/base/status_macros.h"
#include "service/store/sql/read_batch.h"
#include "service/store/sql/write_batch.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kHealthCheckPeriod{500};
// More than a commit needs, so that a nearly full disk doesn't make health flap.
constexpr size_t kProbeBytes = 256 << 10;

absl::Status ProbeReading(Database& database) {
  database.Begin(Database::Access::kRead);
  database.Execute("SELECT 1 FROM tictactoe_games WHERE 1 = 0");
  return database.End();
}

// Shows that every table takes writes. It also commits some, which shows that there is room and
// that any standby answers.
absl::Status ProbeWriting(Database& database) {
  database.Begin(Database::Access::kWrite);
  ProbeTables(database);
  std::minstd_rand random;  // The database would compress anything regular.
  std::string filler(kProbeBytes, ' ');
  for (char& letter : filler) letter = static_cast<char>('0' + random() % 64);
  database.Execute("INSERT INTO tictactoe_probe (filler) VALUES ($1)", {filler});
  RETURN_IF_ERROR(database.End());
  database.Begin(Database::Access::kWrite);
  database.Execute("DELETE FROM tictactoe_probe");
  return database.End();
}

}  // namespace

Worker::Worker(std::unique_ptr<Database> database, Database::Access access, StoreOptions options,
               std::function<void(Jobs)> on_finished)
    : database_(std::move(database)),
      access_(access),
      options_(std::move(options)),
      on_finished_(std::move(on_finished)),
      thread_(std::bind_front(&Worker::Work, this)) {}

absl::Status Worker::health() const {
  if (healthy_) return absl::OkStatus();
  MutexLock lock(mutex_);
  return last_failure_;
}

void Worker::Work(const std::stop_token& stop) {
  Stopwatch::time_point next_check = Stopwatch::now() + kHealthCheckPeriod;
  while (!stop.stop_requested()) {
    database_->AwaitRoom();
    if (!to_retry_.empty() && IsUrgent(to_retry_.front().front())) {
      RetryNextPart();
      continue;
    }
    if (database_->idle() && to_retry_.empty()) queue_.Wait(stop, kHealthCheckPeriod);
    Jobs overdue = queue_.TakeAddedBefore(Stopwatch::now() - options_.max_wait, Priority::kRead);
    if (!overdue.empty()) {
      Finish(std::move(overdue),
             Refusal(reason::kOverloaded, "the database is too far behind; try again later"));
    }

    Jobs jobs;
    queue_.TakeMoves(jobs);
    // A move waits for all that is in flight before it, so that counts against the bound.
    const bool has_room = other_cost_in_flight_ < kMaxBatchCost;
    if (has_room && to_retry_.empty()) queue_.TakeNextClass(jobs);
    DropUnwanted(jobs);
    if (!jobs.empty()) Start(std::move(jobs));
    if (has_room && !to_retry_.empty()) RetryNextPart();

    if (Stopwatch::now() < next_check) continue;
    if (!healthy_) TryToRecover();
    if (healthy_ && access_ == Database::Access::kWrite) database_->Tidy();
    next_check = Stopwatch::now() + kHealthCheckPeriod;
  }
}

void Worker::DropUnwanted(Jobs& jobs) {
  Jobs dropped;
  for (std::unique_ptr<Job>& job : jobs) {
    if (job->caller_gone.stop_requested()) dropped.push_back(std::move(job));
  }
  if (dropped.empty()) return;
  std::erase(jobs, nullptr);
  Finish(std::move(dropped), absl::CancelledError());
}

void Worker::Start(Jobs jobs) {
  database_->Begin(access_);
  std::unique_ptr<Batch> batch;
  if (access_ == Database::Access::kRead) {
    batch = std::make_unique<ReadBatch>(*database_);
  } else {
    batch = std::make_unique<WriteBatch>(*database_, options_);
  }
  int other_cost = 0;
  for (const auto& job : jobs) {
    job->AddTo(*batch);
    if (!IsUrgent(job)) other_cost += job->cost;
  }
  batch->Send();
  other_cost_in_flight_ += other_cost;
  database_->EndThen([this, other_cost, batch = std::move(batch),
                      jobs = std::move(jobs)](const absl::Status& outcome) mutable {
    other_cost_in_flight_ -= other_cost;
    if (outcome.ok()) batch->Finish();
    OnEnded(std::move(jobs), outcome);
  });
}

void Worker::OnEnded(Jobs jobs, const absl::Status& outcome) {
  if (!outcome.ok() && !absl::IsDataLoss(outcome)) return Fail(std::move(jobs), outcome);
  if (outcome.ok() || jobs.size() == 1) return Finish(std::move(jobs), outcome);

  const auto others = std::ranges::partition(jobs, IsUrgent);
  const auto split = others.empty() || others.size() == jobs.size()
                         ? jobs.begin() + std::ssize(jobs) / 2
                         : others.begin();
  for (const auto& [begin, end] : {std::pair(jobs.begin(), split), std::pair(split, jobs.end())}) {
    Jobs part(std::make_move_iterator(begin), std::make_move_iterator(end));
    const auto place = IsUrgent(part.front()) ? to_retry_.begin() : to_retry_.end();
    to_retry_.insert(place, std::move(part));
  }
}

void Worker::RetryNextPart() {
  Jobs part = std::move(to_retry_.front());
  to_retry_.pop_front();
  database_->AwaitRoom();
  Start(std::move(part));
}

void Worker::TryToRecover() {
  const absl::Status probe =
      access_ == Database::Access::kWrite ? ProbeWriting(*database_) : ProbeReading(*database_);
  if (!probe.ok()) return Fail({}, probe);
  healthy_ = true;
}

void Worker::Fail(Jobs jobs, const absl::Status& cause) {
  {
    MutexLock lock(mutex_);
    last_failure_ = cause;
  }
  healthy_ = false;
  to_retry_.push_back(queue_.TakeAddedBefore(Stopwatch::time_point::max(), Priority::kMove));
  for (Jobs& waiting : std::exchange(to_retry_, {}))
    std::ranges::move(waiting, std::back_inserter(jobs));
  Finish(std::move(jobs), StoreIsDown());
}

void Worker::Finish(Jobs jobs, const absl::Status& outcome) {
  for (const auto& job : jobs) job->outcome = outcome;
  on_finished_(std::move(jobs));
}

}  // namespace tictactoe::service
