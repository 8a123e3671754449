#pragma once

#include <optional>
#include <string>
#include <variant>

#include "service/grpc/server.h"
#include "service/http/gateway.h"
#include "service/secret_files.h"
#include "service/sessions/session_table.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {

// The exit status for a setting that is wrong, which no restart will mend.
inline constexpr int kBadUsage = 2;

struct Flags {
  ServerOptions server{.listen = "127.0.0.1:50051"};
  GatewayOptions http;  // With no address if HTTP is off.
  SessionOptions sessions;
  std::optional<Duration> expire_after;
  std::string store = "sqlite:tictactoe.db";
  bool store_notifications = true;
  bool open = false;
  SecretFiles secret_files;    // Their contents at the start are in `server`.
  std::string metrics_listen;  // Empty if metrics are off.
  LogLevel log_level = LogLevel::kInfo;
};

struct CopyFlags {
  std::string from;
  std::string to;
};

// Reads the command line, the TICTACTOE_* environment and the files that they name. Returns the
// exit status instead when it has printed the help, the version, or a line on what is wrong.
std::variant<Flags, int> ParseFlags(int argc, char** argv);
// The same, for what follows the word `copy`.
std::variant<CopyFlags, int> ParseCopyFlags(int argc, char** argv);

}  // namespace tictactoe::service
