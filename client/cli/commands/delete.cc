#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/output/json.h"

namespace tictactoe::cli {

Exit Delete(const Context& context, const std::string& game_id) {
  v1::DeleteGameRequest request;
  request.set_game_id(game_id);
  const auto answer = context.client.DeleteGame(request);
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : "Deleted game " + game_id + ".\n");
  return Exit::kDone;
}

}  // namespace tictactoe::cli
