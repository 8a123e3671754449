#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit RunDelete(const Context& context, const std::string& game_id) {
  const auto answer = context.client.DeleteGame(RequestFor<v1::DeleteGameRequest>(game_id));
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : "Deleted game " + game_id + ".\n");
  return Exit::kDone;
}

}  // namespace

Command DeleteCommand() { return CommandOnGame("delete", "Delete a game", RunDelete); }

}  // namespace tictactoe::cli
