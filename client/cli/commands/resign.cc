#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

Exit Resign(const Context& context, const std::string& game_id, int player) {
  const auto answer = context.client.Resign(ResignRequestFor(game_id, player));
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : Describe(answer->status()) + ".\n");
  return Exit::kDone;
}

}  // namespace tictactoe::cli
