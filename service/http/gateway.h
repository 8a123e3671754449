#pragma once

#include <memory>
#include <string>
#include <vector>

#include "service/grpc/server.h"

namespace tictactoe::service {

struct GatewayOptions {
  std::string listen;                // HOST:PORT. Port 0 is any free one.
  std::vector<std::string> origins;  // The other sites whose pages may call, from ParseOrigin.
};

// Serves GameService over HTTP/1.1, as a caller of the gRPC server in the same process. So
// credentials, limits, metrics and logs are the server's own.
class Gateway {
 public:
  // The TLS and the connections' age come from `server_options`. The server must outlive the
  // gateway, as must the metrics unless they are null.
  static absl::StatusOr<std::unique_ptr<Gateway>> Start(const GatewayOptions& options,
                                                        const ServerOptions& server_options,
                                                        Server& server, Metrics* metrics);

  // The server must have been drained. This gives the last replies a moment to leave, and closes
  // every connection.
  virtual ~Gateway() = default;

  // For new connections. The gateway must have been started with TLS.
  virtual absl::Status ReplaceTls(const Tls& tls) = 0;

  // HOST:PORT, with the real port.
  virtual std::string address() const = 0;
};

}  // namespace tictactoe::service
