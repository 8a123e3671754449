#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/read/read.h"

namespace tictactoe::cli {

struct ScriptFile {
  std::string path;
  // It was found in a folder, and is of a type that has other uses. If it holds no game, its script
  // has only a warning.
  bool may_hold_no_game = false;
};

// The paths in their order, with each folder replaced by the scripts below it, sorted. A folder
// that can't be listed, or a given one that has no scripts, yields an error in its place.
std::vector<absl::StatusOr<ScriptFile>> FindScripts(const std::vector<std::string>& paths);

// Reads and parses a whole file, or standard input for "-". Errors start with the path.
absl::StatusOr<formats::Contents> LoadScript(const ScriptFile& source,
                                             const formats::ReadOptions& options);

// A file's bytes, or standard input's for `-`. Of a file that is too large for a script, only
// enough to show it.
absl::StatusOr<std::string> ReadBytes(const std::string& path);

}  // namespace tictactoe::cli
