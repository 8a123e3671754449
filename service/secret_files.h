#pragma once

#include <string>

#include "service/auth/secrets.h"
#include "service/grpc/tls.h"

namespace tictactoe::service {

// Paths, each empty if its flag was not given. An error in reading them names the file or the flag,
// and repeats nothing from inside.
struct SecretFiles {
  absl::StatusOr<ApiKeys> ReadApiKeys() const;
  absl::StatusOr<Tls> ReadTls() const;

  std::string api_keys;
  std::string tls_certificate;
  std::string tls_key;
  std::string tls_client_ca;
};

}  // namespace tictactoe::service
