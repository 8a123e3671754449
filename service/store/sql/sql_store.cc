#include "service/store/sql/sql_store.h"

#include <algorithm>
#include <atomic>

#include "service/base/refusal.h"
#include "service/base/thread_pool.h"
#include "service/store/sql/read_batch.h"
#include "service/store/sql/worker.h"
#include "service/store/sql/write_batch.h"

namespace tictactoe::service {
namespace {

constexpr std::chrono::milliseconds kPurgePeriod{500};

// In the unit of Job::cost, as are the other numbers that this file gives to Read and Write.
int CostOf(const Change& change) {
  const int entries = static_cast<int>(change.entries.size());
  if (change.erases) return WriteBatch::kMaxEntriesErasedAtOnce / 2;
  if (change.AlwaysSavesIndexedState()) return 64 + entries;
  return (change.indexed.deadline && !change.deadline_is_later ? 16 : 4) + entries;
}

class SqlStore final : public Store {
 public:
  SqlStore(std::unique_ptr<Database> writer, std::unique_ptr<Database> reader, Subscribe subscribe,
           const StoreOptions& options)
      : subscribe_(std::move(subscribe)),
        heartbeat_(subscribe_ != nullptr, options.now),
        reader_(std::move(reader), Database::Access::kRead, options, on_finished_),
        writer_(std::move(writer), Database::Access::kWrite, options, on_finished_) {}

  ~SqlStore() override {
    closing_ = true;
    purger_ = {};
    listener_ = {};
    // A callback may start another request, on either worker.
    for (size_t left = in_flight_; left > 0; left = in_flight_) in_flight_.wait(left);
  }

  bool shared() const override { return subscribe_ != nullptr; }
  void Listen(Listener listener) override {
    if (subscribe_) listener_ = subscribe_(std::move(listener));
  }
  absl::Status health() const override {
    absl::Status status = writer_.health();
    status.Update(reader_.health());
    return status;
  }

  void Beat(HeartbeatRequest request, Callback<Heartbeat> done) override {
    // A heartbeat writes little or nothing, so it might succeed where a move would not.
    if (!health().ok()) return done(StoreIsDown());
    Write(
        Priority::kMove, 64,
        [this, request](WriteBatch& batch, auto& beat) { batch.Beat(heartbeat_, request, beat); },
        std::move(done));
  }

  void Create(std::shared_ptr<const GameRecord> record,
              Callback<std::optional<StoredGame>> done) override {
    const int cost =
        64 + 16 * static_cast<int>(record->labels.size()) + 8 * record->rules.opening_length();
    Write(
        Priority::kCold, cost,
        [record](WriteBatch& batch, auto& game) { batch.Create(record, game); }, std::move(done));
  }

  void Commit(Change change, Priority priority, Callback<bool> done) override {
    if (change.erases && change.judged_length > WriteBatch::kMaxEntriesErasedAtOnce) {
      done = [this, done = std::move(done)](absl::StatusOr<bool> erased) mutable {
        purge_wanted_ = true;
        done(std::move(erased));
      };
    }
    const int cost = CostOf(change);
    Write(
        priority, cost,
        [change = std::move(change)](WriteBatch& batch, auto& applied) {
          batch.Commit(change, applied);
        },
        std::move(done));
  }

  void EraseDamaged(const std::string& id, Callback<bool> done) override {
    Read<std::optional<GameKey>>(
        Priority::kCold, 32, &ReadBatch::FindKey, id,
        [this, done = std::move(done)](auto key) mutable {
          if (!key.ok()) return done(key.status());
          if (!key->has_value()) return done(false);
          Commit({.key = **key, .judged_length = Change::kAnyLength, .erases = true},
                 Priority::kCold, std::move(done));
        });
  }

  void Load(const std::string& id, Priority priority, std::stop_token caller_gone,
            Callback<std::optional<StoredGame>> done) override {
    Read(priority, 64, &ReadBatch::Load, id, std::move(done), std::move(caller_gone));
  }
  void ReadAfter(GameKey key, int length, Priority priority,
                 Callback<std::optional<LogSlice>> done) override {
    Read(priority, 8, &ReadBatch::ReadAfter, LogEnd{key, length}, std::move(done));
  }
  void LookUpSeats(const std::string& id, Priority priority, Callback<Seats> done) override {
    Read(priority, 32, &ReadBatch::LookUpSeats, id, std::move(done));
  }
  void List(const ListQuery& query, Callback<Listing> done) override {
    const int cost = 512 * (1 + static_cast<int>(query.labels.size())) + query.limit;
    Read(Priority::kBackground, cost, &ReadBatch::List, query, std::move(done));
  }
  void SearchFeed(const FeedQuery& query, Callback<FeedSlice> done) override {
    const int conditions = static_cast<int>(query.labels.size()) + (query.player.empty() ? 0 : 1);
    const int cost = 32 + (query.limit + kMaxSearchSteps * conditions) / 4;
    Read(Priority::kBackground, cost, &ReadBatch::SearchFeed, query, std::move(done));
  }
  void ReadGames(std::vector<GameKey> keys, Priority priority,
                 Callback<Rows<StoredGame>> done) override {
    const int cost = 32 + 16 * static_cast<int>(keys.size());
    Read(priority, cost, &ReadBatch::ReadGames, std::move(keys), std::move(done));
  }
  void ReadScores(std::vector<GameKey> keys, Priority priority,
                  Callback<Rows<Score>> done) override {
    const int cost = 32 + 2 * static_cast<int>(keys.size());
    Read(priority, cost, &ReadBatch::ReadScores, std::move(keys), std::move(done));
  }
  void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) override {
    Read(Priority::kSweep, query.limit, &ReadBatch::FindDue, query, std::move(done));
  }

 private:
  template <typename Result>
  void Read(Priority priority, int cost, auto method, auto argument, Callback<Result> done,
            std::stop_token caller_gone = {}) {
    auto request = [method, argument = std::move(argument)](ReadBatch& batch, auto& result) {
      (batch.*method)(argument, result);
    };
    auto job = NewJob<ReadBatch>(priority, cost, std::move(request), std::move(done));
    job->caller_gone = std::move(caller_gone);
    ++in_flight_;
    reader_.Add(std::move(job));
  }

  template <typename Result>
  void Write(Priority priority, int cost, auto request, Callback<Result> done) {
    ++in_flight_;
    writer_.Add(NewJob<WriteBatch>(priority, cost, std::move(request), std::move(done)));
  }

  // Removes what erased games have left behind, a slice at a time. Returns false if it must be
  // tried again.
  bool Purge() {
    for (GameKey from = 0; !closing_;) {
      Pending<std::optional<GameKey>> found;
      Read(Priority::kBackground, 32, &ReadBatch::FindDeleted, from, found.callback());
      const absl::StatusOr<std::optional<GameKey>> key = found.Wait();
      if (!key.ok() || !key->has_value()) return key.ok() || absl::IsDataLoss(key.status());
      Pending<bool> purged;
      Write(
          Priority::kBackground, kMaxBatchCost,
          [&key](WriteBatch& batch, auto&) { batch.Purge(**key); }, purged.callback());
      const absl::Status status = purged.Wait().status();
      if (!status.ok() && !absl::IsDataLoss(status)) return false;
      // Rows on a corrupt page can't be deleted, so the purge goes on with the next game.
      from = status.ok() ? **key : **key + 1;
    }
    return true;
  }

  // The jobs have one outcome.
  void OnFinished(Jobs jobs) {
    if (!jobs.empty() && absl::IsUnavailable(jobs.front()->outcome)) heartbeat_.NoteFailure();
    const auto others = std::ranges::partition(jobs, IsUrgent);
    AnswerOn(other_callbacks_,
             {std::move_iterator(others.begin()), std::move_iterator(jobs.end())});
    jobs.erase(others.begin(), jobs.end());
    AnswerOn(move_callbacks_, std::move(jobs));
  }

  void AnswerOn(ThreadPool& thread, Jobs jobs) {
    if (jobs.empty()) return;
    thread.Add([this, jobs = std::move(jobs)]() mutable {
      for (auto& job : jobs) std::exchange(job, nullptr)->Answer();
      if ((in_flight_ -= jobs.size()) == 0) in_flight_.notify_all();
    });
  }

  const Subscribe subscribe_;
  SqlHeartbeat heartbeat_;
  const std::function<void(Jobs)> on_finished_ = std::bind_front(&SqlStore::OnFinished, this);
  std::atomic<size_t> in_flight_ = 0;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> purge_wanted_ = true;  // A server may have stopped half way through one.
  // Callbacks replay logs and draw boards, so they have threads of their own and hold up no
  // connection. Moves have one to themselves.
  ThreadPool move_callbacks_{1};
  ThreadPool other_callbacks_{1};
  Worker reader_;
  Worker writer_;
  std::jthread listener_;
  std::jthread purger_ = RunEvery(kPurgePeriod, [this] {
    if (purge_wanted_.exchange(false) && !Purge()) purge_wanted_ = true;
  });
};

}  // namespace

std::unique_ptr<Store> NewSqlStore(std::unique_ptr<Database> writer,
                                   std::unique_ptr<Database> reader, Subscribe subscribe,
                                   const StoreOptions& options) {
  return std::make_unique<SqlStore>(std::move(writer), std::move(reader), std::move(subscribe),
                                    options);
}

}  // namespace tictactoe::service
