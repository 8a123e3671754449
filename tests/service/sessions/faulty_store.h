#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <thread>

#include "service/base/mutex.h"
#include "service/base/refusal.h"
#include "service/store/store.h"

namespace tictactoe::service {

// Passes everything to a real store, except that a test can hold commits back and pick their fate.
// Several can stand in front of one store, as replicas do.
class FaultyStore final : public Store {
 public:
  enum class Fate { kCommits, kFails, kCommitsButReportsFailure, kFindsDamage };

  explicit FaultyStore(std::shared_ptr<Store> real, bool shared = false)
      : real_(std::move(real)), shared_(shared) {}

  // The real store lives on, so this one must wait for its own callbacks, as any store does.
  ~FaultyStore() override {
    while (in_flight_ > 0) std::this_thread::yield();
  }

  void HoldCommits(bool hold = true) { holding_ = hold; }
  void FailHeartbeats(bool fail) { failing_heartbeats_ = fail; }
  bool had_last_heartbeat() const { return had_last_heartbeat_; }

  // Reads, other than those that a move needs, wait until ReleaseReads.
  void HoldReads() { holding_reads_ = true; }
  size_t held_reads() {
    MutexLock lock(mutex_);
    return held_reads_.size();
  }
  void ReleaseReads() {
    holding_reads_ = false;
    std::vector<absl::AnyInvocable<void()>> reads;
    {
      MutexLock lock(mutex_);
      reads.swap(held_reads_);
    }
    for (auto& read : reads) read();
  }

  // Sweeps then find nothing.
  void HideDueGames() { hiding_due_games_ = true; }
  int finds_of_due_games(DueQuery::Index index) const {
    return finds_of_due_games_[static_cast<int>(index)];
  }

  Priority last_commit_priority() const { return last_priority_; }

  size_t held() {
    MutexLock lock(mutex_);
    return held_.size();
  }

  // Lets the oldest held commit go.
  void Release(Fate fate) {
    auto [change, done] = TakeHeld();
    const absl::Status failure = Refusal(reason::kStoreUnavailable, "injected");
    if (fate == Fate::kFindsDamage) return done(absl::DataLossError("injected"));
    if (fate == Fate::kFails) return done(failure);
    if (fate == Fate::kCommits)
      return real_->Commit(std::move(change), Priority::kMove, Counted(std::move(done)));
    real_->Commit(std::move(change), Priority::kMove,
                  [failure, done = std::move(done)](auto) mutable { done(failure); });
  }

  bool shared() const override { return shared_; }
  void Listen(Listener) override {}
  absl::Status health() const override { return real_->health(); }
  void Beat(HeartbeatRequest request, Callback<Heartbeat> done) override {
    if (failing_heartbeats_) return done(Refusal(reason::kStoreUnavailable, "injected"));
    real_->Beat(request,
                Counted<Heartbeat>([this, request, done = std::move(done)](auto beat) mutable {
                  done(std::move(beat));
                  if (request.is_last) had_last_heartbeat_ = true;
                }));
  }
  void List(const ListQuery& query, Callback<Listing> done) override {
    Read([this, query, done = std::move(done)]() mutable {
      real_->List(query, Counted(std::move(done)));
    });
  }
  void SearchFeed(const FeedQuery& query, Callback<FeedSlice> done) override {
    real_->SearchFeed(query, Counted(std::move(done)));
  }
  void ReadGames(std::vector<GameKey> keys, Priority priority,
                 Callback<Rows<StoredGame>> done) override {
    Read([=, this, done = std::move(done)]() mutable {
      real_->ReadGames(keys, priority, Counted(std::move(done)));
    });
  }
  void ReadScores(std::vector<GameKey> keys, Priority priority,
                  Callback<Rows<Score>> done) override {
    real_->ReadScores(std::move(keys), priority, Counted(std::move(done)));
  }
  void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) override {
    // It hides them from a search that is under way too, such as a referee's first. The caller
    // waits for the answer, so this store outlives it.
    ++finds_of_due_games_[static_cast<int>(query.index)];
    real_->FindDue(query, [this, done = std::move(done)](auto due) mutable {
      done(hiding_due_games_ ? std::vector<DueGame>() : std::move(due));
    });
  }
  void Create(std::shared_ptr<const GameRecord> record,
              Callback<std::optional<StoredGame>> done) override {
    real_->Create(std::move(record), Counted(std::move(done)));
  }
  void Load(const std::string& id, Priority priority, std::stop_token caller_gone,
            Callback<std::optional<StoredGame>> done) override {
    Read(
        [=, this, done = std::move(done)]() mutable {
          real_->Load(id, priority, caller_gone, Counted(std::move(done)));
        },
        priority);
  }
  void ReadAfter(GameKey key, int length, Priority priority,
                 Callback<std::optional<LogSlice>> done) override {
    Read(
        [=, this, done = std::move(done)]() mutable {
          real_->ReadAfter(key, length, priority, Counted(std::move(done)));
        },
        priority);
  }
  void LookUpSeats(const std::string& id, Priority priority, Callback<Seats> done) override {
    Read([=, this, done = std::move(done)]() mutable {
      real_->LookUpSeats(id, priority, Counted(std::move(done)));
    });
  }
  void EraseDamaged(const std::string& id, Callback<bool> done) override {
    real_->EraseDamaged(id, Counted(std::move(done)));
  }
  void Commit(Change change, Priority priority, Callback<bool> done) override {
    last_priority_ = priority;
    if (!holding_)
      return real_->Commit(std::move(change), Priority::kMove, Counted(std::move(done)));
    MutexLock lock(mutex_);
    held_.emplace_back(std::move(change), std::move(done));
  }

 private:
  using Held = std::pair<Change, Callback<bool>>;

  void Read(absl::AnyInvocable<void()> read, Priority priority = Priority::kBackground) {
    {
      // Under the lock, or a read could be held just after ReleaseReads has taken the others.
      MutexLock lock(mutex_);
      if (holding_reads_ && !IsMove(priority)) return held_reads_.push_back(std::move(read));
    }
    read();
  }

  template <typename Result>
  Callback<Result> Counted(Callback<Result> done) {
    ++in_flight_;
    return [this, done = std::move(done)](absl::StatusOr<Result> result) mutable {
      std::exchange(done, nullptr)(std::move(result));
      --in_flight_;
    };
  }

  Held TakeHeld() {
    MutexLock lock(mutex_);
    Held oldest = std::move(held_.at(0));
    held_.pop_front();
    return oldest;
  }

  const std::shared_ptr<Store> real_;
  const bool shared_;
  std::atomic<bool> holding_ = false;
  std::atomic<bool> failing_heartbeats_ = false;
  std::atomic<bool> had_last_heartbeat_ = false;
  std::atomic<bool> hiding_due_games_ = false;
  std::atomic<bool> holding_reads_ = false;

  std::atomic<Priority> last_priority_;
  std::atomic<int> finds_of_due_games_[2] = {};
  std::atomic<int> in_flight_ = 0;
  Mutex mutex_;
  std::deque<Held> held_ ABSL_GUARDED_BY(mutex_);
  std::vector<absl::AnyInvocable<void()>> held_reads_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tictactoe::service
