#pragma once

// The help and Bash's completions, both made from the commands' own definitions.

#include <string>
#include <vector>

#include "client/cli/command.h"

namespace tictactoe::cli {

// `common` are the options that every command takes. All help fits 80 columns.
std::string ProgramHelp(const std::vector<Command>& commands, const std::vector<Option>& common);
std::string CommandHelp(const Command& command);

std::string BashCompletion(const std::vector<Command>& commands, const std::vector<Option>& common);

}  // namespace tictactoe::cli
