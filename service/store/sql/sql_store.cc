#include "service/store/sql/sql_store.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "service/base/background_queue.h"
#include "service/base/refusal.h"
#include "service/store/sql/statements.h"
#include "service/store/sql/worker.h"

namespace tictactoe::service {
namespace {

class SqlStore final : public Store, private Worker::Owner {
 public:
  SqlStore(std::unique_ptr<Database> writer, std::unique_ptr<Database> reader, Subscribe subscribe,
           const StoreOptions& options)
      : subscribe_(std::move(subscribe)),
        reader_(std::move(reader), Database::Access::kRead, options, *this),
        writer_(std::move(writer), Database::Access::kWrite, options, *this) {}

  ~SqlStore() override {
    closing_ = true;
    subscription_.reset();
    // A callback may start another request, on either worker.
    for (size_t left = in_flight_; left > 0; left = in_flight_) in_flight_.wait(left);
  }

  bool shared() const override { return subscribe_ != nullptr; }

  absl::Status health() const override {
    if (healthy_) return absl::OkStatus();
    MutexLock lock(mutex_);
    return last_failure_;
  }

  int recoveries() const override { return recoveries_; }

  void Listen(Listener listener) override {
    if (subscribe_) subscription_ = subscribe_(std::move(listener));
  }

  void Create(std::shared_ptr<const GameRecord> record, Callback<StoredGame> done) override {
    auto inserted = [this, record,
                     done = std::move(done)](absl::StatusOr<std::optional<GameKey>> key) mutable {
      if (!key.ok()) return done(key.status());
      if (key->has_value()) return done(StoredGame{**key, record});
      Load(record->id, Priority::kCold,
           [this, record, done = std::move(done)](auto existing) mutable {
             if (!existing.ok()) return done(existing.status());
             if (existing->has_value()) return done(**std::move(existing));
             Create(record, std::move(done));  // It was deleted in between.
           });
    };
    Add(writer_, InsertJob(record, std::move(inserted)));
  }

  void Commit(Change change, Priority priority, Callback<bool> done) override {
    if (change.erases && change.judged_length > kMaxEntriesErasedAtOnce)
      done = ThenPurge(std::move(done));
    Add(writer_, CommitJob(std::move(change), priority, std::move(done)));
  }

  void EraseDamaged(const std::string& id, Callback<bool> done) override {
    Add(writer_, EraseDamagedJob(id, ThenPurge(std::move(done))));
  }

  void Load(const std::string& id, Priority priority,
            Callback<std::optional<StoredGame>> done) override {
    Add(reader_, LoadJob(id, priority, std::move(done)));
  }

  void ReadAfter(GameKey key, int length, Priority priority,
                 Callback<std::optional<LogSlice>> done) override {
    Add(reader_, ReadAfterJob(key, length, priority, std::move(done)));
  }

  void LookUpSeats(const std::string& id, Priority priority, Callback<Seats> done) override {
    Add(reader_, LookUpSeatsJob(id, priority, std::move(done)));
  }

  void LookUpId(GameKey key, Priority priority,
                Callback<std::optional<std::string>> done) override {
    Add(reader_, LookUpIdJob(key, priority, std::move(done)));
  }

  void List(const ListQuery& query, Callback<Listing> done) override {
    Search(ListJob, query, std::move(done));
  }

  void SearchFeed(const FeedQuery& query, Callback<FeedSlice> done) override {
    Search(SearchFeedJob, query, std::move(done));
  }

  void ReadRows(std::vector<GameKey> keys, Callback<Rows<GameRow>> done) override {
    ReadInBulk(ReadRowsJob, {std::move(keys)}, {}, std::move(done));
  }

  void ReadScores(std::vector<GameKey> keys, Callback<Rows<Score>> done) override {
    ReadInBulk(ReadScoresJob, {std::move(keys)}, {}, std::move(done));
  }

  void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) override {
    Add(reader_, FindDueJob(query, std::move(done)));
  }

 private:
  void Add(Worker& worker, std::unique_ptr<Job> job) {
    ++in_flight_;
    worker.Add(std::move(job));
  }

  // If the search meets damaged rows, it is made again without reading any.
  template <typename Result>
  void Search(auto job_for, const auto& query, Callback<Result> done) {
    auto searched = [this, job_for, query,
                     done = std::move(done)](absl::StatusOr<Result> found) mutable {
      if (!absl::IsDataLoss(found.status())) return done(std::move(found));
      Add(reader_, job_for(query, /*avoid_rows=*/true,
                           [done = std::move(done)](absl::StatusOr<Result> again) mutable {
                             if (absl::IsDataLoss(again.status()))
                               again = Refusal(reason::kStoreUnavailable,
                                               "an index that this call needs is damaged");
                             done(std::move(again));
                           }));
    };
    Add(reader_, job_for(query, /*avoid_rows=*/false, std::move(searched)));
  }

  // Reads the keys in `parts`, from the back, adding to `rows`. A part that meets a corrupt page is
  // halved, until the games on that page are alone.
  template <typename Row>
  void ReadInBulk(auto job_for, std::vector<std::vector<GameKey>> parts, Rows<Row> rows,
                  Callback<Rows<Row>> done) {
    if (parts.empty()) return done(std::move(rows));
    std::vector<GameKey> keys = parts.back();
    auto go_on = [this, job_for, parts = std::move(parts), rows = std::move(rows),
                  done = std::move(done)](absl::StatusOr<Rows<Row>> read) mutable {
      const std::vector<GameKey> part = std::move(parts.back());
      parts.pop_back();
      if (read.ok()) {
        std::ranges::move(read->sound, std::back_inserter(rows.sound));
        std::ranges::move(read->damaged, std::back_inserter(rows.damaged));
      } else if (!absl::IsDataLoss(read.status())) {
        return done(read.status());
      } else if (part.size() == 1) {
        rows.damaged.emplace_back(absl::StrCat("with key ", part[0]), read.status());
      } else if (!part.empty()) {
        const auto middle = part.begin() + std::ssize(part) / 2;
        parts.emplace_back(part.begin(), middle);
        parts.emplace_back(middle, part.end());
      }
      ReadInBulk(job_for, std::move(parts), std::move(rows), std::move(done));
    };
    Add(reader_, job_for(std::move(keys), std::move(go_on)));
  }

  Callback<bool> ThenPurge(Callback<bool> done) {
    return [this, done = std::move(done)](absl::StatusOr<bool> erased) mutable {
      purge_wanted_ = true;
      done(std::move(erased));
    };
  }

  // Goes on, a slice at a time, until nothing is left to purge.
  void Purge(GameKey from) {
    if (closing_) return;
    Add(writer_, PurgeJob(from, [this](absl::StatusOr<std::optional<GameKey>> next) {
          if (next.ok() && next->has_value()) Purge(**next);
          if (!next.ok()) purge_wanted_ = true;
        }));
  }

  void OnFinished(Jobs jobs) override {
    const auto others =
        std::ranges::partition(jobs, [](auto& job) { return job->priority == Priority::kMove; });
    if (!others.empty())
      other_answers_.Add({std::move_iterator(others.begin()), std::move_iterator(others.end())});
    jobs.erase(others.begin(), others.end());
    if (!jobs.empty()) move_answers_.Add(std::move(jobs));
  }

  void Answer(Jobs jobs) {
    for (auto& job : jobs) std::exchange(job, nullptr)->Answer();
    if ((in_flight_ -= jobs.size()) == 0) in_flight_.notify_all();
  }

  void OnDatabaseFailed(Database::Access access, const absl::Status& cause) override {
    MutexLock lock(mutex_);
    last_failure_ = cause;
    failed_.insert(access);
    healthy_ = false;
  }

  bool HasFailed(Database::Access access) const {
    MutexLock lock(mutex_);
    return failed_.contains(access);
  }

  // One connection may work while the other doesn't, so the store is healthy only when both do.
  void OnRecovered(Database::Access access) {
    MutexLock lock(mutex_);
    failed_.erase(access);
    if (!failed_.empty()) return;
    ++recoveries_;
    healthy_ = true;
  }

  absl::Status OnTick(Database& database, Database::Access access, bool idle) override {
    return access == Database::Access::kWrite ? OnWriterTick(database, idle)
                                              : OnReaderTick(database);
  }

  absl::Status OnReaderTick(Database& database) {
    if (!HasFailed(Database::Access::kRead)) return absl::OkStatus();
    if (absl::Status status = ProbeReading(database); !status.ok()) return status;
    OnRecovered(Database::Access::kRead);
    return absl::OkStatus();
  }

  absl::Status OnWriterTick(Database& database, bool idle) {
    const bool recovering = HasFailed(Database::Access::kWrite);
    if (recovering || idle) {
      if (absl::Status status = ProbeWriting(database, recovering); !status.ok()) return status;
      if (recovering) OnRecovered(Database::Access::kWrite);
      database.Tidy();
    }
    if (purge_wanted_.exchange(false)) Purge(0);
    return absl::OkStatus();
  }

  const Subscribe subscribe_;
  std::shared_ptr<void> subscription_;
  std::atomic<size_t> in_flight_ = 0;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> purge_wanted_ = true;  // A server may have stopped half way through one.
  std::atomic<bool> healthy_ = true;
  std::atomic<int> recoveries_ = 0;
  mutable Mutex mutex_;
  absl::Status last_failure_ ABSL_GUARDED_BY(mutex_);
  std::set<Database::Access> failed_ ABSL_GUARDED_BY(mutex_);  // The connections that are broken.
  // Callbacks replay logs and draw boards. They run on these two threads, so that they hold up
  // neither a connection nor, if they are not moves', a move's answer.
  BackgroundQueue<Jobs> move_answers_{std::bind_front(&SqlStore::Answer, this)};
  BackgroundQueue<Jobs> other_answers_{std::bind_front(&SqlStore::Answer, this)};
  Worker reader_;
  Worker writer_;
};

}  // namespace

std::unique_ptr<Store> NewSqlStore(std::unique_ptr<Database> writer,
                                   std::unique_ptr<Database> reader, Subscribe subscribe,
                                   const StoreOptions& options) {
  return std::make_unique<SqlStore>(std::move(writer), std::move(reader), std::move(subscribe),
                                    options);
}

}  // namespace tictactoe::service
