#include "service/sessions/session_table.h"

#include "absl/hash/hash.h"

namespace tictactoe::service {

SessionTable::SessionTable(Store& store, std::function<Time()> now)
    : host_{store, std::move(now), [this](const std::string& id) { RemoveIfVacant(id); }} {}

void SessionTable::Submit(absl::string_view id, std::unique_ptr<Request> request) {
  // A session can retire between being found and being asked. By then it has left the table.
  while (!FindOrAdd(id)->Submit(request)) {
  }
}

SessionTable::Shard& SessionTable::ShardOf(absl::string_view id) {
  // The shard's own map uses the low bits.
  return shards_[(absl::Hash<absl::string_view>()(id) >> 24) % shards_.size()];
}

std::shared_ptr<Session> SessionTable::FindOrAdd(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  if (const auto found = shard.sessions.find(id); found != shard.sessions.end()) {
    return found->second;
  }
  auto session = std::make_shared<Session>(std::string(id), host_);
  shard.sessions.emplace(session->id(), session);
  return session;
}

void SessionTable::RemoveIfVacant(absl::string_view id) {
  Shard& shard = ShardOf(id);
  MutexLock lock(shard.mutex);
  const auto found = shard.sessions.find(id);
  if (found != shard.sessions.end() && found->second->RetireIfVacant()) shard.sessions.erase(found);
}

}  // namespace tictactoe::service
