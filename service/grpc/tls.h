#pragma once

#include <string>

#include "absl/status/status.h"

namespace tictactoe::service {

// PEM text. No certificate: no TLS. With client_ca, callers need a certificate that it signed.
struct Tls {
  std::string certificate;
  std::string key;
  std::string client_ca;
};

// Says what is wrong with it, which gRPC wouldn't.
absl::Status CheckTls(const Tls& tls);

}  // namespace tictactoe::service
