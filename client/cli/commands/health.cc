#include <iostream>

#include "client/cli/commands/commands.h"

namespace tictactoe::cli {

Exit Health(const Context& context) {
  if (const absl::Status status = context.client.Health(); !status.ok()) {
    return Fail(context, status);
  }
  std::cout << (context.json ? R"({"status":"SERVING"})" : "serving") << "\n";
  return Exit::kDone;
}

}  // namespace tictactoe::cli
