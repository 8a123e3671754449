#pragma once

#include <string>

#include "service/grpc/server.h"

namespace tictactoe::service {

// Paths, each empty if its flag was not given.
struct SecretFiles {
  std::string api_keys;
  std::string tls_certificate;
  std::string tls_key;
  std::string tls_client_ca;
};

// Reads them into `options`. An error names the file or the flag, and repeats nothing from inside.
absl::Status LoadSecrets(const SecretFiles& files, ServerOptions& options);

}  // namespace tictactoe::service
