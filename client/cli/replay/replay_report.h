#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "client/cli/context.h"
#include "client/cli/output/progress_bar.h"
#include "client/cli/replay/script_player.h"

namespace tictactoe::cli {

// Where a game came from.
struct Source {
  std::string file;
  int line = 0;         // 0 if it is the file's only game.
  bool alone = false;   // The only game of the whole run, which is shown move by move.
  double progress = 0;  // The share of the run that is done once this game is, 0 to 1.
};

// All that `replay` prints.
class ReplayReport {
 public:
  explicit ReplayReport(const Context& context) : context_(context) {}

  void AddGame(const Source& source, const Replayed& replayed);
  void AddUnreadable(const absl::Status& error);
  void AddWarning(const std::string& warning);

  // Prints the summary, and returns the highest exit status of anything added.
  Exit Finish();

 private:
  void Tally(const Replayed& replayed);
  void PrintInFull(const Replayed& replayed) const;
  void PrintLine(const Source& source, const Replayed& replayed) const;
  std::string Summary() const;

  const Context& context_;
  ProgressBar bar_;
  bool wants_summary_ = false;
  Exit exit_ = Exit::kDone;

  int64_t games_ = 0;
  int64_t moves_ = 0;
  std::array<int64_t, 2> wins_ = {};
  int64_t drawn_ = 0;
  int64_t aborted_ = 0;
  int64_t unfinished_ = 0;
  int64_t failed_ = 0;
  int64_t unreadable_ = 0;
};

}  // namespace tictactoe::cli
