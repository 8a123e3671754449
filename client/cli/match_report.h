#pragma once

#include <string>
#include <vector>

#include "client/cli/context.h"
#include "client/cli/output/progress_bar.h"

namespace tictactoe::cli {

// All that `match` prints and saves.
class MatchReport {
 public:
  // With a folder, each game is saved there as a .psq file.
  MatchReport(const Context& context, std::string folder)
      : context_(context), folder_(std::move(folder)) {}

  absl::Status Add(const v1::Game& game, size_t games_in_match);
  void EraseBar() { bar_.Erase(); }
  void PrintStandings() const;

 private:
  absl::Status Save(const v1::Game& game) const;

  const Context& context_;
  const std::string folder_;
  ProgressBar bar_;
  std::vector<v1::Game> games_;
};

}  // namespace tictactoe::cli
