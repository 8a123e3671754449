#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/output/json.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

Exit Hint(const Context& context, const std::string& game_id, int player, const BotOptions& bot) {
  const auto answer = context.client.SuggestMove(SuggestMoveRequestFor(game_id, player, bot));
  if (!answer.ok()) return Fail(context, answer.status());

  const v1::Cell& cell = answer->cell();
  if (context.json) {
    std::cout << JsonLine(*answer);
  } else if (context.terminal.interactive) {
    std::cout << "Try row " << cell.row() << ", column " << cell.col() << ".\n";
  } else {  // For tictactoe move ID $(tictactoe hint ID).
    std::cout << cell.row() << " " << cell.col() << "\n";
  }
  return Exit::kDone;
}

}  // namespace tictactoe::cli
