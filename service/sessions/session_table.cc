#include "service/sessions/session_table.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr size_t kMaxEvictionTries = 32;
constexpr std::chrono::milliseconds kPauseAfterFailedTrim{20};

// The memory store has every game in memory already, so there the table is a small cache.
constexpr int64_t kMaxBytesWithMemoryStore = 4 << 20;
// In entries. A move may have to replay a game that was evicted from that cache, and must stay
// O(1), so longer games count for nothing and stay.
constexpr int kShortInProgress = 16;
constexpr int kShortWhenFinished = 256;

}  // namespace

SessionTable::SessionTable(Store& games, SessionOptions options)
    : store(games),
      clock(games, std::move(options.clocks)),
      store_is_memory_(store.games_in_memory().has_value()),
      max_games_(store_is_memory_ ? SIZE_MAX : options.max_games),
      max_bytes_(store_is_memory_ ? kMaxBytesWithMemoryStore : options.max_bytes) {}

void SessionTable::Submit(GameRef game, std::unique_ptr<Request> request) {
  if (const std::shared_ptr<Session> session = Enqueue(std::move(game), std::move(request)))
    session->Serve();
}

std::shared_ptr<Session> SessionTable::Enqueue(GameRef game, std::unique_ptr<Request> request) {
  request->access_check = game.access_check;
  request->acting_as = game.acting_as;
  if (request->kind == Request::Kind::kRead) request->caller_gone = std::move(game.caller_gone);
  // Queuing under the shard's lock keeps the session from being evicted in between.
  Shard& shard = ShardOf(game.id);
  MutexLock lock(shard.mutex);
  auto slot = shard.slots.find(game.id);
  if (slot == shard.slots.end()) {
    const auto session = std::make_shared<Session>(std::string(game.id), *this);
    slot = shard.slots.emplace(session->id(), Slot{session}).first;
    ++size_;
  }
  auto& [session, bytes, used_lately] = slot->second;
  // A move reads most of its session, which would otherwise miss the cache a line at a time.
  for (size_t offset = 0; offset < sizeof(Session); offset += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(session.get()) + offset);
  used_lately |= request->priority < Priority::kSweep;
  return session->Enqueue(std::move(request)) ? session : nullptr;
}

std::shared_ptr<Session> SessionTable::Find(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  const auto slot = shard.slots.find(id);
  return slot == shard.slots.end() ? nullptr : slot->second.session;
}

void SessionTable::Recheck(std::optional<absl::string_view> id) {
  for (const auto& session : id ? std::vector{Find(*id)} : watchers.WatchedSessions()) {
    if (session) session->Recheck();
  }
}

size_t SessionTable::CachedBytes(const Game& game, size_t other_bytes) const {
  if (store_is_memory_ && game.length() > (game.over() ? kShortWhenFinished : kShortInProgress))
    return 0;
  return game.heap_bytes() + other_bytes;
}

void SessionTable::OnIdle(const Session& session, std::optional<size_t> bytes) {
  {
    Shard& shard = ShardOf(session.id());
    MutexLock lock(shard.mutex);
    const auto slot = shard.slots.find(session.id());
    if (slot == shard.slots.end() || slot->second.session.get() != &session) return;
    const int64_t counted = std::exchange(slot->second.bytes, bytes.value_or(0));
    if (counted != slot->second.bytes) bytes_ += slot->second.bytes - counted;
    slot->second.used_lately &= bytes.has_value();
    EvictUnlessUsed(shard.slots, slot);
  }
  Trim();
}

void SessionTable::Trim() {
  const auto too_full = [this] { return size_ > max_games_ || bytes_ > max_bytes_; };
  if (!too_full() || Stopwatch::now() < next_trim_.load()) return;
  for (size_t misses = 0; too_full() && misses < shards_.size();) {
    misses = EvictOne(shards_[next_to_trim_++ % shards_.size()]) ? 0 : misses + 1;
  }
  // What is left is busy or watched, and looking through it after every move would slow them all.
  if (too_full()) next_trim_ = Stopwatch::now() + kPauseAfterFailedTrim;
}

SessionTable::Shard& SessionTable::ShardOf(absl::string_view id) {
  // The shard's own map uses the low bits.
  return shards_[(absl::Hash<absl::string_view>()(id) >> 26) % shards_.size()];
}

bool SessionTable::EvictUnlessUsed(Slots& slots, Slots::iterator slot) {
  if (slot->second.used_lately || !slot->second.session->IsUnneeded()) return false;
  bytes_ -= slot->second.bytes;
  --size_;
  slots.erase(slot);
  return true;
}

bool SessionTable::EvictOne(Shard& shard) {
  MutexLock lock(shard.mutex);
  auto next = shard.slots.find(shard.hand);
  bool evicted = false;
  const size_t tries = std::min(2 * shard.slots.size(), kMaxEvictionTries);
  for (size_t look = 0; look < tries && !evicted; ++look) {
    if (next == shard.slots.end()) next = shard.slots.begin();
    const auto slot = next++;
    if (slot->second.bytes == 0) continue;  // Evicting it would make no room.
    // A session that was used lately gets a second chance, but only in the first half of the tries.
    if (look >= tries / 2) slot->second.used_lately = false;
    evicted = EvictUnlessUsed(shard.slots, slot);
    if (!evicted) slot->second.used_lately = false;
  }
  shard.hand = next == shard.slots.end() ? "" : std::string(next->first);
  return evicted;
}

}  // namespace tictactoe::service
