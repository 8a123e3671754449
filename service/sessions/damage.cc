#include "service/sessions/damage.h"

#include "absl/container/flat_hash_set.h"
#include "service/base/mutex.h"
#include "service/base/refusal.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr absl::string_view kDamagePayload = "tictactoe/damage";
constexpr size_t kMaxRemembered = 100'000;

// Sweeps meet the same damaged games again and again.
bool IsNewsToTheLog(absl::string_view game) {
  static Mutex mutex;
  static absl::flat_hash_set<std::string> logged;
  MutexLock lock(mutex);
  if (logged.size() == kMaxRemembered) logged.clear();
  return logged.emplace(game).second;
}

}  // namespace

absl::Status ReportDamage(absl::string_view game, const absl::Status& status) {
  if (!absl::IsDataLoss(status)) return status;
  if (IsNewsToTheLog(game))
    Log(LogLevel::kError, "damaged_game", {{"game", game}, {"cause", status.message()}});
  absl::Status refusal = Refusal(reason::kStoreUnavailable, "game ", game,
                                 " is damaged in the store: ", status.message());
  refusal.SetPayload(kDamagePayload, absl::Cord());
  return refusal;
}

bool IsDamage(const absl::Status& status) { return status.GetPayload(kDamagePayload).has_value(); }

}  // namespace tictactoe::service
