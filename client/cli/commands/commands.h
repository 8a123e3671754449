#pragma once

// The commands, each with its options in a file of its name.

#include <iostream>

#include "client/cli/command_line.h"
#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"

namespace tictactoe::cli {

Action DefinePlay(CLI::App& command);
Action DefineReplay(CLI::App& command);
Action DefineNew(CLI::App& command);
Action DefineMove(CLI::App& command);
Action DefineDrop(CLI::App& command);
Action DefineUndo(CLI::App& command);
Action DefineHint(CLI::App& command);
Action DefineReview(CLI::App& command);
Action DefineOffer(CLI::App& command);
Action DefineAnswer(CLI::App& command);
Action DefineResign(CLI::App& command);
Action DefineEnd(CLI::App& command);
Action DefineShow(CLI::App& command);
Action DefineWatch(CLI::App& command);
Action DefineImport(CLI::App& command);
Action DefineExport(CLI::App& command);
Action DefineDelete(CLI::App& command);
Action DefineList(CLI::App& command);
Action DefineStandings(CLI::App& command);
Action DefineHealth(CLI::App& command);
Action DefineMatch(CLI::App& command);
Action DefineAutoplay(CLI::App& command);
Action DefineEngine(CLI::App& command);

// Prints the bot's move, for `hint` and `play`.
Exit Hint(const Context& context, const std::string& game_id, int player, const BotOptions& bot);

}  // namespace tictactoe::cli
