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

Action DefineDelete(CLI::App& command) {
  command.description("Delete a game")->footer("tictactoe delete demo");
  static std::string game_id;
  AddGameId(command, game_id);
  return [](const Context& context) { return RunDelete(context, game_id); };
}

}  // namespace tictactoe::cli
