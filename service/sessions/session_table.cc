#include "service/sessions/session_table.h"

#include <algorithm>

#include "absl/hash/hash.h"

namespace tictactoe::service {
namespace {

constexpr size_t kMostLooks = 32;

}  // namespace

void SessionTable::Submit(GameRef game, std::unique_ptr<Request> request) {
  request->guard = game.guard;
  // A session can retire between being found and being asked. By then it has left the table.
  while (!FindOrAdd(game.id)->Submit(request)) {
  }
  Trim();
}

void SessionTable::Recheck(absl::string_view id) {
  if (const std::shared_ptr<Session> session = Find(id)) session->Recheck();
}

void SessionTable::RecheckWatched() {
  for (const auto& session : watched.All()) session->Recheck();
}

void SessionTable::Trim() {
  for (size_t misses = 0; size_ > capacity_ && misses < shards_.size();) {
    misses = EvictOne(shards_[next_to_trim_++ % shards_.size()]) ? 0 : misses + 1;
  }
}

void SessionTable::OnVacant(const std::string& id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  const auto found = shard.slots.find(id);
  if (found != shard.slots.end() && found->second.session->RetireIfVacant()) {
    shard.slots.erase(found);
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
  const auto found = shard.slots.find(id);
  return found == shard.slots.end() ? nullptr : found->second.session;
}

std::shared_ptr<Session> SessionTable::FindOrAdd(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  if (const auto found = shard.slots.find(id); found != shard.slots.end()) {
    found->second.used = true;
    return found->second.session;
  }
  auto session = std::make_shared<Session>(std::string{id}, *this);
  shard.slots.emplace(session->id(), Slot{session});
  ++size_;
  return session;
}

bool SessionTable::EvictOne(Shard& shard) {
  MutexLock lock(shard.mutex);
  auto& slots = shard.slots;
  auto next = slots.find(shard.hand);
  // A used session gets a second chance, unless so many in a row have had one.
  const size_t looks = std::min(2 * slots.size(), kMostLooks);
  bool evicted = false;
  for (size_t look = 0; look < looks && !evicted; ++look) {
    if (next == slots.end()) next = slots.begin();
    const auto slot = next++;
    const bool spared = std::exchange(slot->second.used, false) && look < looks / 2;
    evicted = !spared && slot->second.session->RetireIfIdle();
    if (evicted) slots.erase(slot);
  }
  shard.hand = next == slots.end() ? "" : std::string{next->first};
  if (evicted) --size_;
  return evicted;
}

}  // namespace tictactoe::service
