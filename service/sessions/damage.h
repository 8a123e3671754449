#pragma once

#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "service/base/mutex.h"

namespace tictactoe::service {

// The ids of the games that this server has found damaged. Their rows are not to be believed until
// the games have been loaded again. Thread-safe.
class DamagedGames {
 public:
  // Turns the store's absl::DataLoss into the STORE_UNAVAILABLE that names the game, and logs a
  // game that is new here. Any other status is returned as it is.
  absl::Status Report(absl::string_view id, const absl::Status& status);
  bool Contains(absl::string_view id);
  void Remove(absl::string_view id);

 private:
  Mutex mutex_;
  absl::flat_hash_set<std::string> ids_ ABSL_GUARDED_BY(mutex_);
};

// Whether DamagedGames::Report made this status.
bool IsDamage(const absl::Status& status);

}  // namespace tictactoe::service
