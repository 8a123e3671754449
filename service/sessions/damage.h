#pragma once

#include "absl/status/status.h"

namespace tictactoe::service {

// Turns the store's absl::DataLoss into the STORE_UNAVAILABLE that names the game, and logs each
// game once. Any other status is returned as it is. Thread-safe.
absl::Status ReportDamage(absl::string_view game, const absl::Status& status);

// Whether ReportDamage made this status.
bool IsDamage(const absl::Status& status);

}  // namespace tictactoe::service
