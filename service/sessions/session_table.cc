#include "service/sessions/session_table.h"

#include <algorithm>

#include "absl/hash/hash.h"
#include "service/sessions/damage.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr size_t kMaxEvictionTries = 32;
constexpr size_t kSparesInShard = 64;
constexpr std::chrono::milliseconds kPauseAfterFailedTrim{20};

}  // namespace

void SessionTable::Submit(GameRef game, std::unique_ptr<Request> request) {
  request->access_check = game.access_check;
  // A session can retire between being found and being asked. By then it has left the table.
  while (!FindOrAdd(game.id)->Submit(request)) {
  }
}

void SessionTable::SubmitByKey(GameKey key, std::unique_ptr<Request> request) {
  const Priority priority = request->priority;
  store.LookUpId(key, priority, [this, key, request = std::move(request)](auto id) mutable {
    if (id.ok() && id->has_value()) return Submit({**id}, std::move(request));
    const std::string name = absl::StrCat("with key ", key);
    request->Answer(id.ok() ? GameNotFound(name) : ReportDamage(name, id.status()));
  });
}

void SessionTable::Recheck(std::optional<absl::string_view> id) {
  for (const auto& session : id ? std::vector{Find(*id)} : watched.All()) {
    if (session) session->Recheck();
  }
}

Time SessionTable::ServingSince() {
  const bool healthy = store.health().ok();
  if (const int recoveries = store.recoveries(); !healthy || recoveries != recoveries_seen_) {
    serving_since_ = now();
    recoveries_seen_ = recoveries;
  }
  return serving_since_;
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

void SessionTable::OnIdle(const std::string& id, bool vacant) {
  if (!vacant) return Trim();
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  const auto found = shard.sessions.find(id);
  if (found != shard.sessions.end() && (*found)->RetireIfVacant()) {
    shard.sessions.erase(found);
    --size_;
  }
}

void SessionTable::OnSpare(const std::string& id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  shard.spares.push_back(id);
  if (shard.spares.size() <= kSparesInShard) return;
  const auto oldest = shard.sessions.find(shard.spares.front());
  shard.spares.pop_front();
  if (oldest != shard.sessions.end() && (*oldest)->RetireIfSpare()) {
    shard.sessions.erase(oldest);
    --size_;
  }
}

SessionTable::Shard& SessionTable::ShardOf(absl::string_view id) {
  // The shard's own map uses the low bits.
  return shards_[(absl::Hash<absl::string_view>()(id) >> 26) % shards_.size()];
}

std::shared_ptr<Session> SessionTable::Find(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  const auto found = shard.sessions.find(id);
  return found == shard.sessions.end() ? nullptr : *found;
}

std::shared_ptr<Session> SessionTable::FindOrAdd(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  if (const auto found = shard.sessions.find(id); found != shard.sessions.end()) {
    // A move reads most of its session, which would otherwise miss the cache a line at a time.
    for (size_t offset = 0; offset < sizeof(Session); offset += 64)
      __builtin_prefetch(reinterpret_cast<const char*>(found->get()) + offset);
    return *found;
  }
  ++size_;
  return *shard.sessions.insert(std::make_shared<Session>(std::string{id}, *this)).first;
}

bool SessionTable::EvictOne(Shard& shard) {
  MutexLock lock(shard.mutex);
  auto& sessions = shard.sessions;
  auto next = sessions.find(shard.next_to_evict);
  // A used session gets a second chance, unless so many in a row have had one.
  const size_t tries = std::min(2 * sessions.size(), kMaxEvictionTries);
  bool evicted = false;
  for (size_t look = 0; look < tries && !evicted; ++look) {
    if (next == sessions.end()) next = sessions.begin();
    const auto session = next++;
    evicted = (*session)->RetireIfIdle(/*keep_used=*/look < tries / 2);
    if (evicted) sessions.erase(session);
  }
  shard.next_to_evict = next == sessions.end() ? "" : (*next)->id();
  if (evicted) --size_;
  return evicted;
}

}  // namespace tictactoe::service
