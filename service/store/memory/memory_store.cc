#include "service/store/open_store.h"

#include <algorithm>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "service/base/by_id.h"
#include "service/base/mutex.h"
#include "service/base/refusal.h"
#include "service/store/memory/memory_index.h"

namespace tictactoe::service {
namespace {

absl::string_view IdOf(const GameRecord* const& record) { return record->id; }
using ByRecordId = ById<const GameRecord*, IdOf>;

// Each request completes before it returns, and its callback runs with the lock released.
class MemoryStore final : public Store {
 public:
  explicit MemoryStore(size_t max_games) : max_games_(max_games) {}

  bool shared() const override { return false; }
  void Listen(Listener) override {}
  absl::Status health() const override { return absl::OkStatus(); }
  int recoveries() const override { return 0; }

  void Create(std::shared_ptr<const GameRecord> record, Callback<StoredGame> done) override {
    done(Insert(std::move(record)));
  }
  void Commit(Change change, Priority, Callback<bool> done) override { done(Apply(change)); }
  void Load(const std::string& id, Priority, Callback<std::optional<StoredGame>> done) override {
    done(Find(id));
  }
  void ReadAfter(GameKey key, int length, Priority,
                 Callback<std::optional<LogSlice>> done) override {
    done(Tail(key, length));
  }
  void EraseDamaged(const std::string& id, Callback<bool> done) override {
    const std::optional<StoredGame> game = Find(id);
    if (!game) return done(false);
    const int length = game->record->rules.opening_length() + game->log.entries.length();
    done(Apply({.key = game->key, .judged_length = length, .erases = true}));
  }
  void LookUpSeats(const std::string& id, Priority,
                   Callback<std::vector<std::string>> done) override {
    done(Seats(id));
  }
  void LookUpId(GameKey key, Priority, Callback<std::optional<std::string>> done) override {
    done(Id(key));
  }
  void List(const ListQuery& query, Callback<Listing> done) override { done(Search(query)); }
  void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) override {
    done(Due(query));
  }

 private:
  struct Row {
    int length() const { return record->rules.opening_length() + log.length(); }

    std::shared_ptr<const GameRecord> record;
    GameLog log;  // After the opening.
    MemoryIndex::Keys index_keys;
  };

  absl::StatusOr<StoredGame> Insert(std::shared_ptr<const GameRecord> record) {
    MutexLock lock(mutex_);
    if (const auto found = keys_.find(record->id); found != keys_.end()) {
      return Read(found->second);
    }
    if (games_.size() >= max_games_) {
      return Refusal(reason::kTooManyGames, "the memory store is full at ", max_games_,
                     " games; delete some, or raise --max-games");
    }
    const GameKey key = ++last_key_;
    const Row& row =
        games_.emplace(key, Row{record, {}, MemoryIndex::Keys(FirstIndexedState(*record))})
            .first->second;
    keys_[record.get()] = key;
    index_.AddLabels(key, record->labels);
    index_.Add(key, row.index_keys);
    return StoredGame{key, std::move(record)};
  }

  bool Apply(const Change& change) {
    MutexLock lock(mutex_);
    const auto found = games_.find(change.key);
    if (found == games_.end()) return false;
    Row& row = found->second;
    if (row.length() != change.judged_length) return false;
    if (change.erases) {
      index_.RemoveLabels(change.key, row.record->labels);
      index_.Remove(change.key, row.index_keys);
      keys_.erase(row.record->id);
      games_.erase(found);
      return true;
    }
    std::ranges::copy(change.entries.moves, std::back_inserter(row.log.moves));
    if (change.entries.ending) row.log.ending = change.entries.ending;
    if (change.MustSaveIndexedState(row.index_keys.deadline())) {
      index_.Remove(change.key, std::exchange(row.index_keys, MemoryIndex::Keys(change.indexed)));
      index_.Add(change.key, row.index_keys);
    }
    return true;
  }

  std::optional<StoredGame> Find(const std::string& id) {
    MutexLock lock(mutex_);
    const auto found = keys_.find(id);
    if (found == keys_.end()) return std::nullopt;
    return Read(found->second);
  }

  std::optional<LogSlice> Tail(GameKey key, int length) {
    MutexLock lock(mutex_);
    const auto found = games_.find(key);
    if (found == games_.end() || found->second.length() < length) return std::nullopt;
    const Row& row = found->second;
    return LogSlice{row.log.After(length - row.record->rules.opening_length())};
  }

  std::vector<std::string> Seats(const std::string& id) {
    MutexLock lock(mutex_);
    const auto found = keys_.find(id);
    return found == keys_.end() ? std::vector<std::string>() : found->first->seat_hashes;
  }

  std::optional<std::string> Id(GameKey key) {
    MutexLock lock(mutex_);
    const auto found = games_.find(key);
    return found == games_.end() ? std::nullopt : std::optional(found->second.record->id);
  }

  Listing Search(const ListQuery& query) {
    MutexLock lock(mutex_);
    return index_.List(query);
  }

  std::vector<DueGame> Due(const DueQuery& query) {
    MutexLock lock(mutex_);
    return index_.FindDue(query);
  }

  StoredGame Read(GameKey key) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const Row& row = games_.at(key);
    return {key, row.record, {row.log}};
  }

  const size_t max_games_;
  Mutex mutex_;
  GameKey last_key_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::btree_map<GameKey, Row> games_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<const GameRecord*, GameKey, ByRecordId, ByRecordId> keys_
      ABSL_GUARDED_BY(mutex_);
  MemoryIndex index_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<Store> NewMemoryStore(size_t max_games) {
  return std::make_unique<MemoryStore>(max_games);
}

}  // namespace tictactoe::service
