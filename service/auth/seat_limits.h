#pragma once

#include <memory>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "service/base/mutex.h"
#include "service/base/refusal.h"

namespace tictactoe::service {

// Counts each seat's streams and calls, so that a player can't starve its opponent. Thread-safe.
class SeatLimits {
 public:
  // The seat's salted hash, which no other seat has even in a later game of the same id, and
  // whether it is for a stream rather than a call.
  using Use = std::pair<std::string, bool>;
  // Counts until it is dropped.
  using Slot = std::shared_ptr<void>;

  // TOO_MANY_STREAMS or OVERLOADED at the limit.
  absl::StatusOr<Slot> Take(const Use& use) {
    const bool stream = use.second;
    {
      MutexLock lock(mutex_);
      int& taken = taken_[use];
      if (stream && taken == kMaxStreams) {
        return Refusal(reason::kTooManyStreams, "a seat may have ", kMaxStreams, " streams open");
      }
      if (!stream && taken == kMaxCalls) {
        return Refusal(reason::kOverloaded, "a seat may have ", kMaxCalls, " calls in flight");
      }
      ++taken;
    }
    return Slot(nullptr, [this, use](void*) {
      MutexLock lock(mutex_);
      if (--taken_[use] == 0) taken_.erase(use);
    });
  }

 private:
  static constexpr int kMaxStreams = 8;
  static constexpr int kMaxCalls = 16;

  Mutex mutex_;
  absl::flat_hash_map<Use, int> taken_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tictactoe::service
