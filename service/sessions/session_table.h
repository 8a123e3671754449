#pragma once

#include <array>
#include <functional>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "service/sessions/session.h"

namespace tictactoe::service {

// The sessions of a server, at most one for an id. Thread-safe: it is sharded, so calls for
// different games rarely share a lock. A shard's lock is taken before a session's.
class SessionTable {
 public:
  SessionTable(Store& store, std::function<Time()> now);

  // Hands the request to the id's session, which is made if there is none.
  void Submit(absl::string_view id, std::unique_ptr<Request> request);

 private:
  struct alignas(64) Shard {
    Mutex mutex;
    // The ids point into the sessions.
    absl::flat_hash_map<absl::string_view, std::shared_ptr<Session>> sessions
        ABSL_GUARDED_BY(mutex);
  };

  Shard& ShardOf(absl::string_view id);
  std::shared_ptr<Session> FindOrAdd(absl::string_view id);
  void RemoveIfVacant(absl::string_view id);

  const SessionHost host_;
  std::array<Shard, 64> shards_;
};

}  // namespace tictactoe::service
