#pragma once

#include <memory>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "service/base/mutex.h"
#include "service/base/refusal.h"

namespace tictactoe::service {

// The most of something that one caller may have at a time.
struct Allowance {
  int most;
  const char* whose;
  bool of_streams;
};

inline constexpr Allowance kSeatCalls{16, "a seat", false};
inline constexpr Allowance kSeatStreams{8, "a seat", true};
inline constexpr Allowance kSpectatorCalls{64, "a watch token", false};
// These are for what is in none of its games: listings, standings, feeds, and Play before a move.
inline constexpr Allowance kPlayerCalls{16, "outside its games, a player key", false};
inline constexpr Allowance kPlayerStreams{64, "outside its games, a player key", true};

// Counts each caller's streams and calls, so that none can starve another. Thread-safe.
class CallerLimits {
 public:
  // An allowance, and a name for the caller that no other has.
  using Use = std::pair<const Allowance*, std::string>;
  // Counts until it is dropped.
  using Slot = std::shared_ptr<void>;

  // TOO_MANY_STREAMS or OVERLOADED at the limit.
  absl::StatusOr<Slot> Take(const Use& use) {
    const auto [most, whose, of_streams] = *use.first;
    {
      MutexLock lock(mutex_);
      int& taken = taken_[use];
      if (taken == most) {
        return Refusal(of_streams ? reason::kTooManyStreams : reason::kOverloaded, whose,
                       " may have ", most, of_streams ? " streams open" : " calls in flight");
      }
      ++taken;
    }
    return Slot(nullptr, [this, use](void*) {
      MutexLock lock(mutex_);
      if (--taken_[use] == 0) taken_.erase(use);
    });
  }

 private:
  Mutex mutex_;
  absl::flat_hash_map<Use, int> taken_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tictactoe::service
