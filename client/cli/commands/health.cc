#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit RunHealth(const Context& context) {
  if (const absl::Status status = context.client.Health(); !status.ok()) {
    return Fail(context, status);
  }
  std::cout << (context.json ? R"({"status":"SERVING"})" : "serving") << "\n";
  return Exit::kDone;
}

}  // namespace

Command HealthCommand() {
  return {"health", "Ask whether the server is serving", "--server 127.0.0.1:50051", {}, RunHealth};
}

}  // namespace tictactoe::cli
