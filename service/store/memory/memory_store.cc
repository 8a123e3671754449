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
  std::optional<size_t> games_in_memory() const override {
    MutexLock lock(mutex_);
    return games_.size();
  }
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
  void LookUpSeats(const std::string& id, Priority, Callback<Seats> done) override {
    done(SeatsOf(id));
  }
  void LookUpId(GameKey key, Priority, Callback<std::optional<std::string>> done) override {
    done(Id(key));
  }
  void List(const ListQuery& query, Callback<Listing> done) override { done(Search(query)); }
  void SearchFeed(const FeedQuery& query, Callback<FeedSlice> done) override {
    done(Search(query));
  }
  void ReadRows(std::vector<GameKey> keys, Callback<Rows<GameRow>> done) override {
    done(RowsOf(keys));
  }
  void ReadScores(std::vector<GameKey> keys, Callback<Rows<Score>> done) override {
    Rows<Score> scores;
    for (const GameRow& row : RowsOf(keys).sound) {
      const std::vector<std::string>& names = row.record->seats.names;
      if (names.empty() || !row.result || row.result->state() == GameState::kAborted) continue;
      scores.sound.push_back({{names[0], names[1]}, row.result->winner});
    }
    done(std::move(scores));
  }
  void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) override {
    done(Due(query));
  }

 private:
  struct Row {
    int length() const {
      return opening_length + static_cast<int>(moves.size()) + (ending ? 1 : 0);
    }
    // The entries that follow the first `count`, which include the opening.
    GameLog After(int count) const {
      if (count == length()) return {};
      return {{moves.begin() + (count - opening_length), moves.end()},
              ending ? std::optional(*ending) : std::nullopt};
    }

    std::shared_ptr<const GameRecord> record;
    int opening_length;             // The record's, which a move then need not read.
    std::vector<PlayedMove> moves;  // After the opening.
    std::unique_ptr<Ending> ending;
    MemoryIndex::Keys index_keys;  // Once the game is over, their time is its end time.
    std::shared_ptr<const GameStatus> result;
    FeedPosition position = 0;
  };

  void MoveToEndOfFeed(GameKey key, Row& row) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    feed_.erase(row.position);
    row.position = last_position_ = std::max(last_position_ + 1, LowestNewPosition());
    feed_.emplace_hint(feed_.end(), row.position, key);
  }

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
    Row& row = games_
                   .emplace(key, Row{record,
                                     record->rules.opening_length(),
                                     {},
                                     nullptr,
                                     MemoryIndex::Keys(FirstIndexedState(*record))})
                   .first->second;
    keys_[record.get()] = key;
    MoveToEndOfFeed(key, row);
    index_.AddRecord(key, *record);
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
      feed_.erase(row.position);
      index_.RemoveRecord(change.key, *row.record);
      index_.Remove(change.key, row.index_keys);
      keys_.erase(row.record->id);
      games_.erase(found);
      return true;
    }
    const auto& [moves, ending] = change.entries;
    row.moves.insert(row.moves.end(), moves.begin(), moves.end());
    if (ending) row.ending = std::make_unique<Ending>(*ending);
    if (change.AlwaysSavesIndexedState() || change.indexed.deadline < row.index_keys.deadline()) {
      index_.Remove(change.key, std::exchange(row.index_keys, MemoryIndex::Keys(change.indexed)));
      index_.Add(change.key, row.index_keys);
    }
    if (change.result && !row.result) {
      row.result = change.result;
      MoveToEndOfFeed(change.key, row);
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
    return LogSlice{found->second.After(length)};
  }

  Seats SeatsOf(const std::string& id) {
    MutexLock lock(mutex_);
    const auto found = keys_.find(id);
    return found == keys_.end() ? Seats() : found->first->seats;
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

  FeedSlice Search(const FeedQuery& query) {
    MutexLock lock(mutex_);
    FeedSlice slice;
    auto next = feed_.upper_bound(query.after);
    for (int step = 0; next != feed_.end() && step < std::max(query.steps, query.limit) &&
                       std::ssize(slice.keys) < query.limit;
         ++step, ++next) {
      const GameRecord& record = *games_.at(next->second).record;
      if (record.HasPlayer(query.player) && std::ranges::includes(record.labels, query.labels))
        slice.keys.push_back(next->second);
    }
    slice.more = next != feed_.end();
    slice.reached = slice.more ? std::prev(next)->first : last_position_;
    return slice;
  }

  Rows<GameRow> RowsOf(absl::Span<const GameKey> keys) {
    MutexLock lock(mutex_);
    Rows<GameRow> rows;
    for (const GameKey key : keys) {
      const auto found = games_.find(key);
      if (found == games_.end()) continue;
      const Row& row = found->second;
      rows.sound.push_back(
          {key, row.record, row.result, row.index_keys.time, std::nullopt, row.position});
    }
    return rows;
  }

  std::vector<DueGame> Due(const DueQuery& query) {
    MutexLock lock(mutex_);
    return index_.FindDue(query);
  }

  StoredGame Read(GameKey key) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const Row& row = games_.at(key);
    return {key, row.record, {row.After(row.opening_length)}};
  }

  const size_t max_games_;
  mutable Mutex mutex_;
  GameKey last_key_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::btree_map<GameKey, Row> games_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<const GameRecord*, GameKey, ByRecordId, ByRecordId> keys_
      ABSL_GUARDED_BY(mutex_);
  MemoryIndex index_ ABSL_GUARDED_BY(mutex_);
  absl::btree_map<FeedPosition, GameKey> feed_ ABSL_GUARDED_BY(mutex_);
  FeedPosition last_position_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace

std::unique_ptr<Store> NewMemoryStore(size_t max_games) {
  return std::make_unique<MemoryStore>(max_games);
}

}  // namespace tictactoe::service
