#pragma once

// The commands, each with its options in a file of its name.

#include <iostream>

#include "client/cli/options.h"
#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"

namespace tictactoe::cli {

Command PlayCommand();
Command ReplayCommand();
Command NewCommand();
Command MoveCommand();
Command DropCommand();
Command UndoCommand();
Command HintCommand();
Command ResignCommand();
Command EndCommand();
Command ShowCommand();
Command WatchCommand();
Command ExportCommand();
Command DeleteCommand();
Command ListCommand();
Command StandingsCommand();
Command HealthCommand();
Command MatchCommand();
Command AutoplayCommand();
Command EngineCommand();

// Prints the bot's move, for `hint` and `play`.
Exit Hint(const Context& context, const std::string& game_id, const int& player,
          const BotOptions& bot);

}  // namespace tictactoe::cli
