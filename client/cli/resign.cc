#include <iostream>

#include "client/cli/commands.h"
#include "client/cli/json.h"
#include "client/cli/requests.h"
#include "client/cli/wording.h"

namespace tictactoe::cli {

Exit Resign(const Context& context, const std::string& game_id, int player) {
  const auto answer = context.client.Resign(ResignRequestFor(game_id, player));
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : Describe(answer->status()) + ".\n");
  return Exit::kDone;
}

}  // namespace tictactoe::cli
