#pragma once

#include "absl/status/status.h"
#include "service/flags.h"

namespace tictactoe::service {

// `tictactoe-server copy`. Its progress goes to standard error, and its result to standard output.
absl::Status RunCopy(const CopyFlags& flags);

}  // namespace tictactoe::service
