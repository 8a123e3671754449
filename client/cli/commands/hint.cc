#include "client/cli/commands/commands.h"
#include "client/cli/output/notation.h"

namespace tictactoe::cli {

Command HintCommand() {
  Command command{"hint", "Ask the bot for a move", "demo --level easy"};
  auto& [game_id, player, bot] = command.BindArguments(Hint);
  AddGameId(command, game_id);
  command.Add("[PLAYER]", player, OneOf(kPlayers), kAnyPlayerHelp);
  AddBotOptions(command, bot);
  return command;
}

Exit Hint(const Context& context, const std::string& game_id, const int& player,
          const BotOptions& bot) {
  const auto answer = context.client.SuggestMove(SuggestMoveRequestFor(game_id, player, bot));
  if (!answer.ok()) return Fail(context, answer.status());

  const v1::Cell& cell = answer->cell();
  if (context.json) {
    std::cout << JsonLine(*answer);
  } else if (context.terminal.interactive) {
    const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
    if (found.ok() && NotationOf(found->game().rules()) != Notation::kRowAndCol) {
      std::cout << "Try " << CellName(found->game().rules(), cell.row(), cell.col()) << ".\n";
    } else {
      std::cout << "Try row " << cell.row() << ", column " << cell.col() << ".\n";
    }
  } else {  // For tictactoe move ID $(tictactoe hint ID).
    std::cout << cell.row() << " " << cell.col() << "\n";
  }
  return Exit::kDone;
}

}  // namespace tictactoe::cli
