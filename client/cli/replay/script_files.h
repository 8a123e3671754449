#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/script.h"

namespace tictactoe::cli {

// The paths in their order, with each folder replaced by the scripts below it, sorted. A folder
// that can't be listed, or a given one that has no scripts, yields an error in its place.
std::vector<absl::StatusOr<std::string>> FindScripts(const std::vector<std::string>& paths);

// Reads and parses a whole file, or standard input for "-". Errors start with the path.
absl::StatusOr<std::vector<formats::ScriptGame>> LoadScript(const std::string& path);

}  // namespace tictactoe::cli
