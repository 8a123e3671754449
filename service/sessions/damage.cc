#include "service/sessions/damage.h"

#include "service/base/refusal.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {

constexpr absl::string_view kDamagePayload = "tictactoe/damage";
constexpr size_t kMaxRemembered = 100'000;

absl::Status DamagedGames::Report(absl::string_view id, const absl::Status& status) {
  if (!absl::IsDataLoss(status)) return status;
  MutexLock lock(mutex_);
  if (ids_.size() == kMaxRemembered) ids_.clear();
  if (ids_.emplace(id).second)
    Log(LogLevel::kError, "damaged_game", {{"game", id}, {"cause", status.message()}});
  absl::Status refusal = Refusal(reason::kStoreUnavailable, "game ", id,
                                 " is damaged in the store: ", status.message());
  refusal.SetPayload(kDamagePayload, absl::Cord());
  return refusal;
}

bool DamagedGames::Contains(absl::string_view id) {
  MutexLock lock(mutex_);
  return ids_.contains(id);
}

void DamagedGames::Remove(absl::string_view id) {
  MutexLock lock(mutex_);
  ids_.erase(id);
}

bool IsDamage(const absl::Status& status) { return status.GetPayload(kDamagePayload).has_value(); }

}  // namespace tictactoe::service
