#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit Run(const Context& context, const std::string& game_id, const GameOptions& options) {
  const auto created = context.client.CreateGame(CreateGameRequestFor(game_id, options));
  if (!created.ok()) return Fail(context, created.status());

  if (context.json) {
    std::cout << JsonLine(*created);
  } else if (context.terminal.interactive) {
    std::cout << Heading(created->game()) << "\n";
  } else {  // For id=$(tictactoe new).
    std::cout << Printable(created->game().game_id()) << "\n";
  }
  return Exit::kDone;
}

}  // namespace

Command NewCommand() {
  Command command{"new", "Create a game and print its id", "--size 6x7 --win 4 --total 5m"};
  auto& [game_id, game] = command.BindArguments(Run);
  command.Add("--id ID", game_id, ParseGameId, "The game's id; by default a random one");
  AddGameOptions(command, game);
  return command;
}

}  // namespace tictactoe::cli
