#include "service/sessions/session_table.h"

#include "absl/hash/hash.h"

namespace tictactoe::service {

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
  const auto found = shard.by_id.find(id);
  if (found != shard.by_id.end() && (*found->second)->RetireIfVacant()) {
    Remove(shard, found->second);
  }
}

SessionTable::Shard& SessionTable::ShardOf(absl::string_view id) {
  // The shard's own map uses the low bits.
  return shards_[(absl::Hash<absl::string_view>()(id) >> 26) % shards_.size()];
}

std::shared_ptr<Session> SessionTable::Find(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  const auto found = shard.by_id.find(id);
  return found == shard.by_id.end() ? nullptr : *found->second;
}

std::shared_ptr<Session> SessionTable::FindOrAdd(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  if (const auto found = shard.by_id.find(id); found != shard.by_id.end()) {
    shard.by_use.splice(shard.by_use.begin(), shard.by_use, found->second);
  } else {
    shard.by_use.push_front(std::make_shared<Session>(std::string{id}, *this));
    shard.by_id.emplace(shard.by_use.front()->id(), shard.by_use.begin());
    ++size_;
  }
  return shard.by_use.front();
}

bool SessionTable::EvictOne(Shard& shard) {
  MutexLock lock(shard.mutex);
  if (shard.by_use.empty()) return false;
  const auto oldest = std::prev(shard.by_use.end());
  const bool retired = (*oldest)->RetireIfIdle();
  if (retired) {
    Remove(shard, oldest);
  } else {
    shard.by_use.splice(shard.by_use.begin(), shard.by_use, oldest);
  }
  return retired;
}

void SessionTable::Remove(Shard& shard, Sessions::iterator session) {
  shard.by_id.erase((*session)->id());
  shard.by_use.erase(session);
  --size_;
}

}  // namespace tictactoe::service
