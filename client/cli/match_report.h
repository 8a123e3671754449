#pragma once

#include <string>

#include "client/cli/context.h"
#include "client/cli/output/progress_bar.h"
#include "client/match/match.h"

namespace tictactoe::cli {

// All that `match` prints and saves.
class MatchReport {
 public:
  // With a folder, each game is saved there: as a .psq file if that can hold it, and else as .ttt.
  MatchReport(const Context& context, const match::MatchSettings& settings, std::string folder)
      : context_(context), settings_(settings), folder_(std::move(folder)) {}

  absl::Status Add(const v1::Game& game, const match::Tally& tally);
  void EraseBar() { bar_.Erase(); }
  void PrintStandings(const match::Tally& tally) const;

 private:
  absl::Status Save(const v1::Game& game) const;
  // What follows the table.
  void PrintRemarks(const match::Tally& tally) const;
  // Fits a line to the terminal, if there is one.
  void PrintLine(const std::string& lead, const std::string& text) const;

  const Context& context_;
  const match::MatchSettings& settings_;
  const std::string folder_;
  ProgressBar bar_;
  bool any_forfeit_ = false;
};

}  // namespace tictactoe::cli
