#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace tictactoe::client_internal {

// From gRPC's message about a channel that is down: its reason, and for a failed handshake what to
// check. Empty if the connection was simply refused.
std::string CauseOfConnectFailure(absl::string_view message, bool uses_tls);

}  // namespace tictactoe::client_internal
