#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "service/sessions/bot_turns.h"
#include "service/sessions/damage.h"
#include "service/sessions/service_clock.h"
#include "service/sessions/watch.h"

namespace tictactoe::service {

struct SessionOptions {
  // The table's capacities, over a database.
  size_t max_games = 1'000'000;
  int64_t max_bytes = int64_t{1} << 30;
  LocalClocks clocks;
};

// The sessions of a server, at most one for an id. Thread-safe: the table is sharded, so calls for
// different games rarely share a lock.
//
// There is one rule for eviction: a session that is neither busy nor watched leaves unless a caller
// has used its game lately. Listings and sweeps don't count as use. The rule is applied as a
// session goes idle, and by a clock hand that goes round while the table is over a capacity.
class SessionTable {
 public:
  SessionTable(Store& games, SessionOptions options);

  // Hands the request to the id's session, which is made if there is none.
  void Submit(GameRef game, std::unique_ptr<Request> request);
  // The first half of Submit. The caller must then call Serve() on the session, unless it is null.
  [[nodiscard]] std::shared_ptr<Session> Enqueue(GameRef game, std::unique_ptr<Request> request);
  // Null if the id has no session.
  std::shared_ptr<Session> Find(absl::string_view id);
  // Makes the watchers of a game, or with no id of all games, see what the store holds.
  void Recheck(std::optional<absl::string_view> id);

  // Evicts down to the capacities, as far as it can.
  void Trim();
  size_t size() const { return size_; }

  // For sessions. The bytes that a game counts against the capacity, with `other_bytes` for its
  // session and its record. A game that counts for 0 is not evicted to make room.
  size_t CachedBytes(const Game& game, size_t other_bytes) const;
  // Must be called with no lock held. `bytes` is nothing if the session has no game.
  void OnIdle(const Session& session, std::optional<size_t> bytes);

  Store& store;
  ServiceClock clock;
  Watchers watchers;
  BotTurns bot_turns;
  DamagedGames damaged;

 private:
  struct Slot {
    std::shared_ptr<Session> session;
    uint32_t bytes = 0;
    bool used_lately = false;
  };
  using Slots = absl::flat_hash_map<absl::string_view, Slot>;  // By their sessions' own ids.
  struct alignas(64) Shard {
    Mutex mutex;
    Slots slots ABSL_GUARDED_BY(mutex);
    std::string hand ABSL_GUARDED_BY(mutex);  // The id that the clock hand looks at next.
  };

  Shard& ShardOf(absl::string_view id);
  // Applies the rule to one slot. Returns true if it was evicted.
  bool EvictUnlessUsed(Slots& slots, Slots::iterator slot);
  // Moves the shard's clock hand on until it has evicted a session, or a bounded way.
  bool EvictOne(Shard& shard);

  const bool store_is_memory_;
  const size_t max_games_;
  const int64_t max_bytes_;
  std::atomic<int64_t> bytes_ = 0;
  std::atomic<size_t> size_ = 0;
  std::atomic<size_t> next_to_trim_ = 0;
  std::atomic<std::chrono::steady_clock::time_point> next_trim_;
  std::array<Shard, 64> shards_;
};

}  // namespace tictactoe::service
