#pragma once

#include <memory>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "service/base/mutex.h"
#include "service/engine/types.h"

namespace tictactoe::service {

class Session;

// The sessions that have watchers, and so must notice a deadline or another server's move with no
// call being made. Thread-safe. It takes no other lock while it holds its own.
class WatchedGames {
 public:
  using Sessions = std::vector<std::shared_ptr<Session>>;

  // As its first watcher comes, and its last goes.
  void Add(const std::shared_ptr<Session>& session);
  void Remove(const Session* session);

  // Replaces the alarm of a session that has been added.
  void SetAlarm(const Session* session, Time deadline);
  // Clears the alarms that `now` is past, and gives their sessions.
  Sessions TakeDue(Time now);

  Sessions All();

 private:
  struct Watched {
    std::shared_ptr<Session> session;
    Time alarm;
  };

  Mutex mutex_;
  absl::flat_hash_map<const Session*, Watched> games_ ABSL_GUARDED_BY(mutex_);
  absl::btree_set<std::pair<Time, const Session*>> alarms_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tictactoe::service
