#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace tictactoe::service {

// RESOURCE_EXHAUSTED as soon as the result has grown past `limit` bytes, and INVALID_ARGUMENT if
// the bytes are not gzip's or are cut short. No bytes give no bytes.
absl::StatusOr<std::string> Gunzip(absl::string_view bytes, size_t limit);

}  // namespace tictactoe::service
