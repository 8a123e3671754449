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

Action DefineHealth(CLI::App& command) {
  command.description("Ask whether the server is serving")
      ->footer("tictactoe health --server 127.0.0.1:50051");
  return RunHealth;
}

}  // namespace tictactoe::cli
