#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "client/cli/context.h"
#include "client/cli/replay/pipeline.h"

namespace tictactoe::cli {

// All that `replay` prints of its games.
class ReplayReport {
 public:
  explicit ReplayReport(const Context& context) : context_(context) {}

  void AddGame(const Source& source, const Replayed& replayed);
  void PrintSummary(const RunResult& run, bool files_name_players) const;

 private:
  void Tally(const Replayed& replayed);
  void PrintInFull(const Replayed& replayed) const;
  void PrintLine(const Source& source, const Replayed& replayed) const;

  const Context& context_;
  bool wants_summary_ = false;

  int64_t games_ = 0;
  int64_t moves_ = 0;
  std::array<int64_t, 2> wins_ = {};
  int64_t drawn_ = 0;
  int64_t aborted_ = 0;
  int64_t unfinished_ = 0;
  int64_t failed_ = 0;
};

}  // namespace tictactoe::cli
