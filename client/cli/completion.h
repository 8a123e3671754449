#pragma once

#include <string>

#include "client/cli/options.h"

namespace tictactoe::cli {

// The script with which Bash completes the program's commands, their options and their values.
std::string BashCompletion(const CLI::App& program);

}  // namespace tictactoe::cli
