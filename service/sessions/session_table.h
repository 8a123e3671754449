#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <memory>

#include "absl/container/flat_hash_set.h"
#include "service/base/by_id.h"
#include "service/sessions/session.h"
#include "service/sessions/watched_games.h"

namespace tictactoe::service {

// The sessions of a server, at most one for an id. Thread-safe: it is sharded, so calls for
// different games rarely share a lock. A shard's lock is taken before a session's.
//
// Above either capacity it evicts sessions that have not been used lately, but never a busy or
// watched one. The limits on calls and streams bound those.
//
// Over a store that is itself in memory, it keeps only the latest few thousand spare sessions:
// those of games so short that they load again in microseconds. That halves the memory of such a
// game.
class SessionTable {
 public:
  SessionTable(Store& games, std::function<Time()> clock, size_t max_games, int64_t max_bytes)
      : store(games),
        now(std::move(clock)),
        max_games_(max_games),
        max_bytes_(max_bytes),
        serving_since_(now()) {}

  // Hands the request to the id's session, which is made if there is none.
  void Submit(GameRef game, std::unique_ptr<Request> request);

  // The same for a game that a search of the store has found.
  void SubmitByKey(GameKey key, std::unique_ptr<Request> request);

  // Null if the id has no session.
  std::shared_ptr<Session> Find(absl::string_view id);

  // Makes the watchers of a game, or with no id of all games, see what the store holds.
  void Recheck(std::optional<absl::string_view> id);

  // When this server started or its store last recovered, or the present while the store is down.
  // It learns of a recovery as it is called, so call it often.
  Time ServingSince();

  // Evicts down to the capacities, as far as it can.
  void Trim();

  // For sessions to call, the first two with no lock held. A vacant one has no game worth keeping.
  void OnIdle(const std::string& id, bool vacant);
  void OnSpare(const std::string& id);
  void AddBytes(int64_t change) { bytes_ += change; }

  size_t size() const { return size_; }

  Store& store;
  const bool has_spares = store.games_in_memory().has_value();
  const std::function<Time()> now;
  WatchedGames watched;

 private:
  static absl::string_view IdOf(const std::shared_ptr<Session>& session) { return session->id(); }
  using BySessionId = ById<std::shared_ptr<Session>, IdOf>;

  struct alignas(64) Shard {
    Mutex mutex;
    absl::flat_hash_set<std::shared_ptr<Session>, BySessionId, BySessionId> sessions
        ABSL_GUARDED_BY(mutex);
    std::string next_to_evict ABSL_GUARDED_BY(mutex);       // An id.
    std::deque<std::string> spares ABSL_GUARDED_BY(mutex);  // Ids, the oldest first.
  };

  Shard& ShardOf(absl::string_view id);
  std::shared_ptr<Session> FindOrAdd(absl::string_view id);
  bool EvictOne(Shard& shard);

  const size_t max_games_;
  const int64_t max_bytes_;
  std::atomic<Time> serving_since_;
  std::atomic<int> recoveries_seen_ = 0;
  std::atomic<int64_t> bytes_ = 0;
  std::atomic<size_t> size_ = 0;
  std::atomic<size_t> next_to_trim_ = 0;
  std::atomic<std::chrono::steady_clock::time_point> next_trim_;
  std::array<Shard, 64> shards_;
};

}  // namespace tictactoe::service
