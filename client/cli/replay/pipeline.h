#pragma once

// What `replay` and `import` share: reading files, playing many games at once, and reporting them
// in the order of the files.

#include <cstdint>
#include <string>
#include <vector>

#include "client/cli/context.h"
#include "client/cli/replay/player_pool.h"
#include "client/formats/reading.h"

namespace tictactoe::cli {

// Where a game came from.
struct Source {
  std::string file;
  int line = 0;         // 0 if it is the file's only game.
  bool alone = false;   // The only game of the whole run.
  double progress = 0;  // The share of the run that is done once this game is, 0 to 1.
};

// What a command does with each game. It is called on one thread, in the order of the files.
class GameHandler {
 public:
  virtual ~GameHandler() = default;

  virtual void StartFile() {}
  // Returns what one of the pool's threads is to do.
  virtual PlayTask Prepare(formats::Record record) = 0;
  // Not called for a game that a failing server cut short, which has no known result.
  virtual void Report(const Source& source, const Replayed& replayed) = 0;
};

struct RunResult {
  Exit exit = Exit::kDone;  // The highest that any file or game called for.
  int64_t unreadable_files = 0;
};

// It prints warnings, unreadable files and a progress bar, and stops early if the server fails.
RunResult PlayFiles(const Client& client, const std::vector<std::string>& paths,
                    const formats::ReadOptions& options, GameHandler& handler);

// "file:line: message".
std::string StopMessage(const Source& source, const Stop& stop);

// For the end of a summary: "; 2 unreadable files". Empty if there was no trouble.
std::string DescribeTrouble(const RunResult& run);

}  // namespace tictactoe::cli
