#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "service/base/mutex.h"

namespace grpc {
class ServerCredentials;
}

namespace tictactoe::service {

// PEM text. Without a certificate there is no TLS. With client_ca, callers need a certificate that
// it signed.
struct Tls {
  std::string certificate;
  std::string key;
  std::string client_ca;
};

// Says what is wrong with the files, which gRPC wouldn't.
absl::Status CheckTls(const Tls& tls);

// gRPC's credentials, with files that can be replaced while it serves. Must outlive the server.
class TlsCredentials {
 public:
  std::shared_ptr<grpc::ServerCredentials> ForGrpc(const Tls& tls);
  // For the connections from now on. The files must have passed CheckTls. Thread-safe.
  void Replace(const Tls& tls);

 private:
  Mutex mutex_;
  std::optional<Tls> unseen_ ABSL_GUARDED_BY(mutex_);  // By gRPC, which asks before each handshake.
};

}  // namespace tictactoe::service
