#include "service/store/sql/sql_store.h"

#include <algorithm>
#include <atomic>

#include "service/base/batch_worker.h"
#include "service/base/refusal.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

// A result waits here until its transaction has ended.
template <typename Result>
struct Reply {
  void Send(const absl::Status& outcome) {
    if (!outcome.ok()) result = outcome;
    std::exchange(done, nullptr)(std::move(result));
  }

  Callback<Result> done;
  absl::StatusOr<Result> result{};
};

struct CreateJob {
  std::shared_ptr<const GameRecord> record;
  Reply<std::optional<GameKey>> reply;
};

struct ChangeJob {
  Change change;
  Reply<bool> reply;
};

struct TailJob {
  GameKey key;
  int length;
  Reply<std::optional<GameLog>> reply;
};

template <typename Result>
struct QueryJob {
  std::function<absl::StatusOr<Result>(Database&)> run;
  Reply<Result> reply;
};

using WriteJob = std::variant<CreateJob, ChangeJob>;
using ReadJob = std::variant<TailJob, QueryJob<std::optional<StoredGame>>, QueryJob<Listing>,
                             QueryJob<std::vector<std::string>>>;

template <typename Kind, typename Job>
std::vector<Kind*> JobsOfKind(std::vector<Job>& jobs) {
  std::vector<Kind*> found;
  for (Job& job : jobs) {
    if (Kind* match = std::get_if<Kind>(&job)) found.push_back(match);
  }
  return found;
}

// Returns how many entries and games it wrote.
int RunWrites(Database& database, std::vector<WriteJob>& jobs) {
  // Every server takes its locks in this one order, ids and then keys, so none deadlock.
  std::vector<CreateJob*> creations = JobsOfKind<CreateJob>(jobs);
  std::stable_sort(creations.begin(), creations.end(),
                   [](auto* a, auto* b) { return a->record->id < b->record->id; });
  for (CreateJob* job : creations) job->reply.result = InsertGame(database, *job->record);

  std::vector<ChangeJob*> changing = JobsOfKind<ChangeJob>(jobs);
  std::stable_sort(changing.begin(), changing.end(),
                   [](auto* a, auto* b) { return a->change.key < b->change.key; });
  std::vector<const Change*> changes;
  for (const ChangeJob* job : changing) changes.push_back(&job->change);
  const std::vector<bool> held = ApplyChanges(database, changes);

  size_t written = creations.size();
  for (size_t i = 0; i < changing.size(); ++i) {
    changing[i]->reply.result = held[i];
    if (held[i]) written += changes[i]->entries.length();
  }
  return static_cast<int>(written);
}

void RunReads(Database& database, std::vector<ReadJob>& jobs) {
  // Most tails are empty, and one query shows which.
  std::vector<GameKey> keys;
  for (const TailJob* job : JobsOfKind<TailJob>(jobs)) keys.push_back(job->key);
  const auto heads = ReadHeads(database, keys);
  const auto run = [&]<typename Job>(Job& job) {
    if constexpr (!std::is_same_v<Job, TailJob>) {
      job.reply.result = job.run(database);
    } else if (const auto head = heads.find(job.key);
               head == heads.end() || head->second.length < job.length) {
      job.reply.result = std::nullopt;
    } else if (head->second.length == job.length) {
      job.reply.result = GameLog();
    } else {
      job.reply.result = ReadEntries(database, job.key, job.length);
    }
  };
  for (ReadJob& job : jobs) std::visit(run, job);
}

class SqlStore final : public Store {
 public:
  SqlStore(std::unique_ptr<Database> writer, std::unique_ptr<Database> reader, Subscribe subscribe,
           CommitObserver on_commit)
      : writer_(std::move(writer)),
        reader_(std::move(reader)),
        subscribe_(std::move(subscribe)),
        on_commit_(std::move(on_commit)) {}

  ~SqlStore() override {
    subscription_.reset();
    // A callback may start another request, on any worker.
    for (size_t left = in_flight_; left > 0; left = in_flight_) in_flight_.wait(left);
  }

  bool shared() const override { return subscribe_ != nullptr; }

  absl::Status health() const override {
    MutexLock lock(mutex_);
    return health_;
  }

  void Listen(Listener listener) override {
    if (subscribe_) subscription_ = subscribe_(std::move(listener));
  }

  void Create(std::shared_ptr<const GameRecord> record, Callback<StoredGame> done) override {
    auto inserted = [this, record,
                     done = std::move(done)](absl::StatusOr<std::optional<GameKey>> key) mutable {
      if (!key.ok()) return done(key.status());
      if (key->has_value()) return done(StoredGame{**key, record});
      Load(record->id, [this, record, done = std::move(done)](auto existing) mutable {
        if (!existing.ok()) return done(existing.status());
        if (existing->has_value()) return done(**std::move(existing));
        Create(record, std::move(done));  // It was deleted in between.
      });
    };
    Add(writes_, CreateJob{record, {std::move(inserted)}});
  }

  void Commit(Change change, Callback<bool> done) override {
    Add(writes_, ChangeJob{std::move(change), {std::move(done)}});
  }

  void ReadAfter(GameKey key, int length, Callback<std::optional<GameLog>> done) override {
    Add(reads_, TailJob{key, length, {std::move(done)}});
  }

  void Load(const std::string& id, Callback<std::optional<StoredGame>> done) override {
    AddQuery([id](Database& database) { return ReadGame(database, id); }, std::move(done));
  }

  void List(const ListQuery& query, Callback<Listing> done) override {
    AddQuery([query](Database& database) { return ListGames(database, query); }, std::move(done));
  }

  void FindDue(const DueQuery& query, Callback<std::vector<std::string>> done) override {
    AddQuery([query](Database& database) { return FindDueGames(database, query); },
             std::move(done));
  }

 private:
  template <typename Job>
  void Add(BatchWorker<Job>& worker, std::type_identity_t<Job> job) {
    ++in_flight_;
    worker.Add(std::move(job));
  }

  template <typename Run, typename Result>
  void AddQuery(Run run, Callback<Result> done) {
    Add(reads_, QueryJob<Result>{std::move(run), {std::move(done)}});
  }

  void Write(std::vector<WriteJob>& jobs) {
    if (!jobs.empty()) {
      const Stopwatch::time_point start = Stopwatch::now();
      writer_->Begin(Database::Access::kWrite);
      const int written = RunWrites(*writer_, jobs);
      if (const absl::Status outcome = writer_->End(); !outcome.ok()) {
        Fail(writes_, std::move(jobs), outcome);
      } else {
        if (on_commit_) on_commit_(written, Stopwatch::now() - start);
        committed_.Add(std::move(jobs));
      }
    }
    if (Stopwatch::now() >= next_probe_ && !health().ok()) {
      const absl::Status outcome = ProbeWriting(*writer_);
      outcome.ok() ? SetHealth(outcome) : Fail(writes_, {}, outcome);
      next_probe_ = Stopwatch::now() + BatchWorker<WriteJob>::kIdlePeriod;
    }
  }

  // With no jobs, the empty transaction shows whether the database is still there.
  void Read(std::vector<ReadJob>& jobs) {
    reader_->Begin(Database::Access::kRead);
    RunReads(*reader_, jobs);
    const absl::Status outcome = reader_->End();
    outcome.ok() ? Finish(jobs, outcome) : Fail(reads_, std::move(jobs), outcome);
  }

  // Fails the worker's waiting jobs too, which would otherwise wait through a second failure.
  template <typename Job>
  void Fail(BatchWorker<Job>& worker, std::vector<Job> jobs, const absl::Status& cause) {
    SetHealth(cause);
    for (Job& job : worker.TakeWaiting()) jobs.push_back(std::move(job));
    // The cause may name hosts and users, so it is for the operator alone.
    Finish(jobs, Refusal(reason::kStoreUnavailable,
                         "the database is down or full; try again, a move with its move_number"));
  }

  template <typename Job>
  void Finish(std::vector<Job>& jobs, const absl::Status& outcome) {
    for (Job& job : jobs) std::visit([&](auto& kind) { kind.reply.Send(outcome); }, job);
    if ((in_flight_ -= jobs.size()) == 0) in_flight_.notify_all();
  }

  void SetHealth(const absl::Status& health) {
    MutexLock lock(mutex_);
    health_ = health;
  }

  const std::unique_ptr<Database> writer_;
  const std::unique_ptr<Database> reader_;
  const Subscribe subscribe_;
  const CommitObserver on_commit_;
  std::shared_ptr<void> subscription_;
  std::atomic<size_t> in_flight_ = 0;
  Stopwatch::time_point next_probe_;  // Used only on the writing thread.
  mutable Mutex mutex_;
  absl::Status health_ ABSL_GUARDED_BY(mutex_);
  // Runs the callbacks of one commit while the next is being written.
  BatchWorker<std::vector<WriteJob>> committed_{[this](auto& batches) {
    for (auto& jobs : batches) Finish(jobs, absl::OkStatus());
  }};
  BatchWorker<WriteJob> writes_{[this](auto& jobs) { Write(jobs); }};
  BatchWorker<ReadJob> reads_{[this](auto& jobs) { Read(jobs); }};
};

}  // namespace

std::unique_ptr<Store> NewSqlStore(std::unique_ptr<Database> writer,
                                   std::unique_ptr<Database> reader, Subscribe subscribe,
                                   CommitObserver on_commit) {
  return std::make_unique<SqlStore>(std::move(writer), std::move(reader), std::move(subscribe),
                                    std::move(on_commit));
}

}  // namespace tictactoe::service
