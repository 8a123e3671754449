#pragma once

// Piskvork's game records, `.psq`, as the Gomocup tournament publishes them.

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/script.h"

namespace tictactoe::formats {

bool IsPsq(absl::string_view text);

// Requires IsPsq(text).
absl::StatusOr<std::vector<ScriptGame>> ReadPsq(absl::string_view text);

}  // namespace tictactoe::formats
