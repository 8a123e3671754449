#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit RunResign(const Context& context, const std::string& game_id, const int& player) {
  const auto answer = context.client.Resign(RequestFor<v1::ResignRequest>(game_id, player));
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : Describe(answer->status()) + ".\n");
  return Exit::kDone;
}

}  // namespace

Command ResignCommand() {
  Command command{"resign", "Give a game up", "demo O"};
  auto& [game_id, player] = command.BindArguments(RunResign);
  AddGameId(command, game_id);
  command.Add("PLAYER", player, OneOf(kPlayers), "Who gives up: 1, 2, X or O");
  return command;
}

}  // namespace tictactoe::cli
