#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

Exit New(const Context& context, const std::string& game_id, const GameOptions& options) {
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

}  // namespace tictactoe::cli
