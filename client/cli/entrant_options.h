#pragma once

#include <CLI/App.hpp>
#include <vector>

#include "client/match/entrant.h"

namespace tictactoe::cli {

// The options of `match` that enter players, and --dir.
void AddEntrantOptions(CLI::App& command, std::vector<match::Entrant>& entrants);

}  // namespace tictactoe::cli
