#include "service/store/open_store.h"

#include <algorithm>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "service/base/mutex.h"
#include "service/base/refusal.h"
#include "service/store/memory/memory_index.h"

namespace tictactoe::service {
namespace {

// Each request completes before it returns, and its callback runs with the lock released.
class MemoryStore final : public Store {
 public:
  explicit MemoryStore(const StoreOptions& options)
      : max_games_(options.max_games), now_(options.now ? options.now : WallClock) {}

  bool shared() const override { return false; }
  std::optional<size_t> games_in_memory() const override {
    MutexLock lock(mutex_);
    return games_.size();
  }
  void Listen(Listener) override {}
  absl::Status health() const override { return absl::OkStatus(); }

  void Beat(HeartbeatRequest request, Callback<Heartbeat> done) override {
    done(NoteHeartbeat(request.latest_known_outage));
  }
  void Create(std::shared_ptr<const GameRecord> record,
              Callback<std::optional<StoredGame>> done) override {
    done(Insert(std::move(record)));
  }
  void Commit(Change change, Priority, Callback<bool> done) override { done(Apply(change)); }
  void EraseDamaged(const std::string& id, Callback<bool> done) override {
    const std::optional<StoredGame> game = Find(id);
    done(game && Apply({.key = game->key, .judged_length = Change::kAnyLength, .erases = true}));
  }
  void Load(const std::string& id, Priority, std::stop_token,
            Callback<std::optional<StoredGame>> done) override {
    done(Find(id));
  }
  void ReadAfter(GameKey key, int length, Priority,
                 Callback<std::optional<LogSlice>> done) override {
    done(Tail(key, length));
  }
  void LookUpSeats(const std::string& id, Priority, Callback<Seats> done) override {
    done(SeatsOf(id));
  }
  void List(const ListQuery& query, Callback<Listing> done) override { done(Search(query)); }
  void SearchFeed(const FeedQuery& query, Callback<FeedSlice> done) override {
    done(Search(query));
  }
  void ReadGames(std::vector<GameKey> keys, Priority, Callback<Rows<StoredGame>> done) override {
    done(Rows<StoredGame>{WithoutEntries(keys)});
  }
  void ReadScores(std::vector<GameKey> keys, Priority, Callback<Rows<Score>> done) override {
    done(Rows<Score>{ScoresOf(keys)});
  }
  void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) override {
    done(Search(query));
  }

 private:
  struct Row {
    int length() const { return opening_length + static_cast<int>(entries.size()); }
    // The entries that follow the first `count`, which include the opening.
    LogSlice After(int count) const {
      const int first = count - opening_length;
      LogSlice slice{
          {entries.begin() + first, entries.end()}, /*more=*/false, index_keys.state, result};
      if (timings) slice.timings.assign(timings->begin() + first, timings->end());
      if (offers) slice.offers = *offers;
      return slice;
    }

    std::unique_ptr<CompactRecord> record;
    MemoryIndex::Keys index_keys;
    int opening_length;          // So that a move need not read the record.
    std::vector<Entry> entries;  // After the opening.
    std::shared_ptr<const GameResult> result;
    FeedSequence sequence = 0;
    // One for each of `entries`, if there is a clock.
    std::unique_ptr<std::vector<Timing>> timings;
    std::unique_ptr<Offers> offers;  // Null until there is one.
  };

  Heartbeat NoteHeartbeat(int latest_known_outage) {
    MutexLock lock(mutex_);
    const Time now = now_();
    if (last_beat_ && IsOutage(*last_beat_, now))
      outages_.push_back({static_cast<int>(outages_.size()) + 1, *last_beat_, now});
    last_beat_ = now;
    return {now, {outages_.begin() + latest_known_outage, outages_.end()}};
  }

  void MoveToEndOfFeed(GameKey key, Row& row) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    feed_.erase(row.sequence);
    row.sequence = last_sequence_ = std::max(last_sequence_ + 1, LowestNewSequence());
    feed_.emplace_hint(feed_.end(), row.sequence, key);
  }

  absl::StatusOr<std::optional<StoredGame>> Insert(std::shared_ptr<const GameRecord> record) {
    MutexLock lock(mutex_);
    if (keys_.contains(record->id)) return std::nullopt;
    if (games_.size() >= max_games_) {
      return Refusal(reason::kTooManyGames, "the memory store is full at ", max_games_,
                     " games; delete some, or raise --max-games");
    }
    const GameKey key = ++last_key_;
    Row& row = games_
                   .emplace(key, Row{std::make_unique<CompactRecord>(*record, rules_),
                                     MemoryIndex::Keys(FirstIndexedState(*record)),
                                     record->rules.opening_length()})
                   .first->second;
    keys_[row.record->id()] = key;
    MoveToEndOfFeed(key, row);
    index_.AddRecord(key, *row.record);
    index_.Add(key, row.index_keys);
    return StoredGame{key, std::move(record)};
  }

  bool Apply(const Change& change) {
    MutexLock lock(mutex_);
    const auto found = games_.find(change.key);
    if (found == games_.end()) return false;
    Row& row = found->second;
    if (change.judged_length != row.length() && change.judged_length != Change::kAnyLength)
      return false;
    if (change.erases) {
      feed_.erase(row.sequence);
      index_.RemoveRecord(change.key, *row.record);
      index_.Remove(change.key, row.index_keys);
      keys_.erase(row.record->id());
      row.record->ReleaseRules(rules_);
      games_.erase(found);
      return true;
    }
    if (change.offers) {
      if (change.offers->judged != (row.offers ? *row.offers : Offers())) return false;
      row.offers = std::make_unique<Offers>(change.offers->after);
    }
    row.entries.insert(row.entries.end(), change.entries.begin(), change.entries.end());
    if (!change.timings.empty()) {
      if (!row.timings) row.timings = std::make_unique<std::vector<Timing>>();
      row.timings->insert(row.timings->end(), change.timings.begin(), change.timings.end());
    }
    if (change.AlwaysSavesIndexedState() ||
        change.indexed.deadline.value_or(Time::max()) < row.index_keys.deadline()) {
      index_.Remove(change.key, std::exchange(row.index_keys, MemoryIndex::Keys(change.indexed)));
      index_.Add(change.key, row.index_keys);
    }
    if (change.result) {
      row.result = change.result;
      MoveToEndOfFeed(change.key, row);
    }
    return true;
  }

  std::optional<StoredGame> Find(const std::string& id) {
    MutexLock lock(mutex_);
    const auto found = keys_.find(id);
    if (found == keys_.end()) return std::nullopt;
    const Row& row = games_.at(found->second);
    return StoredGame{found->second, row.record->Expand(), row.After(row.opening_length),
                      row.sequence};
  }

  std::optional<LogSlice> Tail(GameKey key, int length) {
    MutexLock lock(mutex_);
    const auto found = games_.find(key);
    if (found == games_.end() || found->second.length() < length) return std::nullopt;
    return found->second.After(length);
  }

  Seats SeatsOf(const std::string& id) {
    MutexLock lock(mutex_);
    const auto found = keys_.find(id);
    return found == keys_.end() ? Seats() : games_.at(found->second).record->seats();
  }

  Listing Search(const ListQuery& query) {
    MutexLock lock(mutex_);
    return index_.List(query);
  }

  std::vector<DueGame> Search(const DueQuery& query) {
    MutexLock lock(mutex_);
    return index_.FindDue(query);
  }

  FeedSlice Search(const FeedQuery& query) {
    MutexLock lock(mutex_);
    FeedSlice slice;
    auto next = feed_.upper_bound(query.after);
    for (int steps = kMaxSearchSteps;
         steps > 0 && next != feed_.end() && std::ssize(slice.keys) < query.limit;
         --steps, ++next) {
      const CompactRecord& record = *games_.at(next->second).record;
      const bool has_player =
          query.player.empty() || record.seats().SeatOf(query.player) != Player::kNobody;
      if (has_player && std::ranges::includes(record.labels(), query.labels))
        slice.keys.push_back(next->second);
    }
    slice.more = next != feed_.end();
    slice.reached = slice.more ? std::prev(next)->first : last_sequence_;
    return slice;
  }

  std::vector<StoredGame> WithoutEntries(absl::Span<const GameKey> keys) {
    std::vector<StoredGame> games;
    for (const GameKey key : keys) {
      MutexLock lock(mutex_);  // For one game at a time, since moves wait while a record is copied.
      const auto found = games_.find(key);
      if (found == games_.end()) continue;
      const Row& row = found->second;
      games.push_back({key,
                       row.record->Expand(),
                       {{}, /*more=*/true, row.index_keys.state, row.result},
                       row.sequence});
    }
    return games;
  }

  std::vector<Score> ScoresOf(absl::Span<const GameKey> keys) {
    MutexLock lock(mutex_);
    std::vector<Score> scores;
    for (const GameKey key : keys) {
      const auto found = games_.find(key);
      if (found == games_.end()) continue;
      const Row& row = found->second;
      const std::vector<std::string>& names = row.record->seats().names;
      if (names.empty() || !row.result || row.index_keys.state == GameState::kAborted) continue;
      scores.push_back({row.record->id(), {names[0], names[1]}, row.result->status.winner});
    }
    return scores;
  }

  const size_t max_games_;
  const std::function<Time()> now_;
  mutable Mutex mutex_;
  GameKey last_key_ ABSL_GUARDED_BY(mutex_) = 0;
  CompactRecord::SharedRules rules_ ABSL_GUARDED_BY(mutex_);
  absl::btree_map<GameKey, Row> games_ ABSL_GUARDED_BY(mutex_);
  // By id. The views point into the records.
  absl::flat_hash_map<absl::string_view, GameKey> keys_ ABSL_GUARDED_BY(mutex_);
  MemoryIndex index_ ABSL_GUARDED_BY(mutex_);
  absl::btree_map<FeedSequence, GameKey> feed_ ABSL_GUARDED_BY(mutex_);
  FeedSequence last_sequence_ ABSL_GUARDED_BY(mutex_) = 0;
  std::optional<Time> last_beat_ ABSL_GUARDED_BY(mutex_);
  std::vector<Outage> outages_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<Store> NewMemoryStore(const StoreOptions& options) {
  return std::make_unique<MemoryStore>(options);
}

}  // namespace tictactoe::service
