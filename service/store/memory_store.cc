#include "service/store/memory_store.h"

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "service/engine/refusal.h"
#include "service/store/mutex.h"

namespace tictactoe::service {
namespace {

class MemoryStore final : public Store {
 public:
  explicit MemoryStore(size_t max_games) : max_games_(max_games) {}

  bool shared() const override { return false; }

  void Create(std::shared_ptr<const GameRecord> record, Callback<StoredGame> done) override {
    done(Insert(std::move(record)));
  }
  void Load(const std::string& id, Callback<std::optional<StoredGame>> done) override {
    done(Find(id));
  }
  void ReadAfter(GameKey key, int length,
                 Callback<std::optional<std::vector<Entry>>> done) override {
    done(Tail(key, length));
  }
  void Commit(Change change, Callback<bool> done) override { done(Apply(change)); }

 private:
  absl::StatusOr<StoredGame> Insert(std::shared_ptr<const GameRecord> record) {
    MutexLock lock(mutex_);
    if (const auto found = keys_.find(record->id); found != keys_.end()) {
      return games_.at(found->second);
    }
    if (games_.size() >= max_games_) {
      return Refusal(reason::kTooManyGames, "the memory store is full at ", max_games_, " games");
    }
    const GameKey key = ++last_key_;
    keys_[record->id] = key;
    return games_[key] = {key, std::move(record)};
  }

  std::optional<StoredGame> Find(const std::string& id) {
    MutexLock lock(mutex_);
    const auto found = keys_.find(id);
    if (found == keys_.end()) return std::nullopt;
    return games_.at(found->second);
  }

  std::optional<std::vector<Entry>> Tail(GameKey key, int length) {
    MutexLock lock(mutex_);
    const auto found = games_.find(key);
    if (found == games_.end()) return std::nullopt;
    const std::vector<Entry>& log = found->second.log;
    return std::vector<Entry>(log.begin() + length, log.end());
  }

  bool Apply(const Change& change) {
    MutexLock lock(mutex_);
    const auto found = games_.find(change.key);
    if (found == games_.end()) return false;
    std::vector<Entry>& log = found->second.log;
    if (std::ssize(log) != change.judged_length) return false;
    log.insert(log.end(), change.entries.begin(), change.entries.end());
    return true;
  }

  const size_t max_games_;
  Mutex mutex_;
  GameKey last_key_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::btree_map<GameKey, StoredGame> games_ ABSL_GUARDED_BY(mutex_);
  // The ids point into the records.
  absl::flat_hash_map<absl::string_view, GameKey> keys_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<Store> NewMemoryStore(size_t max_games) {
  return std::make_unique<MemoryStore>(max_games);
}

}  // namespace tictactoe::service
