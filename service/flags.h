#pragma once

#include <string>
#include <variant>

#include "service/grpc/server.h"
#include "service/http/gateway.h"
#include "service/sessions/referee.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {

struct Flags {
  ServerOptions server{.listen = "127.0.0.1:50051"};
  GatewayOptions http;  // It has no address if HTTP is off.
  RefereeOptions referee;
  std::string store = "sqlite:tictactoe.db";
  std::string metrics_listen;  // Empty if metrics are off.
  LogLevel log_level = LogLevel::kInfo;
};

// Paths, each empty if its flag was not given.
struct SecretFiles {
  std::string api_keys;
  std::string tls_certificate;
  std::string tls_key;
  std::string tls_client_ca;
};

// Reads them into `options`. An error names the file or the flag, and repeats nothing from inside.
absl::Status LoadSecrets(const SecretFiles& files, ServerOptions& options);

// Reads the command line, the TICTACTOE_* environment and the files that they name. Returns the
// exit status instead when it has printed the help, the version, or a line on what is wrong.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

}  // namespace tictactoe::service
