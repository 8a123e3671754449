#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "tictactoe/client.h"

namespace tictactoe::client_internal {

// What the files of TlsOptions hold.
struct TlsPems {
  std::string ca;
  std::string cert;
  std::string key;
};

struct Credentials {
  std::string authorization;  // The header's value. Empty: none is sent.
  std::optional<TlsPems> tls;
};

// Refuses what gRPC would abort on, or would only log. No error quotes a secret.
absl::StatusOr<Credentials> LoadCredentials(const ClientOptions& options);

}  // namespace tictactoe::client_internal
