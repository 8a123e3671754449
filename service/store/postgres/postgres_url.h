#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace tictactoe::service {

// Gives the URL without its password and options, or INVALID_ARGUMENT if it is malformed. No error
// quotes what may be part of a password.
absl::StatusOr<std::string> DescribePostgresUrl(const std::string& url);

}  // namespace tictactoe::service
