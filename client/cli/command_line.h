#pragma once

#include <functional>
#include <vector>

#include "client/cli/context.h"
#include "client/cli/options.h"

namespace tictactoe::cli {

// What a command does once its arguments have been read.
using Action = std::function<Exit(const Context&)>;

struct Command {
  const char* name;
  // Gives the command its description, example and options, and returns its action. CLI11 fills in
  // the options' variables after this has returned, so they are static.
  Action (*define)(CLI::App& command);
};

// Runs the command that the arguments name, with the connection that they describe.
Exit RunCommandLine(int argc, char** argv, const std::vector<Command>& commands);

}  // namespace tictactoe::cli
