#pragma once

// From a command as a user types it to a program that can be run.

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tictactoe::players {

struct Command {
  std::vector<std::string> words;  // The program, and then its arguments.
  std::string folder;              // Where it runs. Empty: here.
};

// Splits a command at spaces, as a shell would with its quotes and backslashes, but expands
// nothing. Nothing if a quote is left open or there is no word.
std::optional<std::vector<std::string>> SplitCommand(absl::string_view command);

// The absolute path of the command's program. A bare name is looked for on the PATH, and any other
// in the command's folder and then here. UNAVAILABLE if the program or the folder is missing.
absl::StatusOr<std::string> FindProgram(const Command& command);

// UNAVAILABLE, in words that read on from a player's name.
absl::Status CantStart(absl::string_view why);

}  // namespace tictactoe::players
