#pragma once

// The options that `match` and `autoplay` share.

#include <CLI/App.hpp>
#include <optional>
#include <string>

#include "client/match/entrant.h"

namespace tictactoe::cli {

void AddProgramOptions(CLI::App& command, match::ProgramOptions& options);

// The entrant, still without a name, that a value of --engine, --agent, --python or --bot gives.
std::optional<match::Entrant> ParseEntrant(match::Entrant::Kind kind, const std::string& text);

// Makes the folder, unless it exists or its name is empty. Errors are INVALID_ARGUMENT.
absl::Status MakeFolder(const std::string& folder);

}  // namespace tictactoe::cli
