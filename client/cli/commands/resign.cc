#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit RunResign(const Context& context, const std::string& game_id, int player) {
  const auto answer = context.client.Resign(RequestFor<v1::ResignRequest>(game_id, player));
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : Describe(answer->status()) + ".\n");
  return Exit::kDone;
}

}  // namespace

Action DefineResign(CLI::App& command) {
  command.description("Give a game up")->footer("tictactoe resign demo O");
  static std::string game_id;
  static int player = 0;
  AddGameId(command, game_id);
  AddChoice(command, "PLAYER", player, kPlayers, "Who gives up")->required();
  return [](const Context& context) { return RunResign(context, game_id, player); };
}

}  // namespace tictactoe::cli
