#include "service/auth/seat_limits.h"

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr int kMaxStreams = 8;
constexpr int kMaxCalls = 16;

}  // namespace

absl::StatusOr<SeatLimits::Slot> SeatLimits::Take(const Use& use) {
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

}  // namespace tictactoe::service
