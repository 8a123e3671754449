#pragma once

#include <string>
#include <vector>

#include "client/cli/options.h"
#include "client/formats/reading.h"

namespace tictactoe::cli {

// The files of `replay` and `import`, and the options that say how to read them.
void AddFileOptions(CLI::App& command, std::vector<std::string>& paths,
                    formats::ReadOptions& options);

}  // namespace tictactoe::cli
