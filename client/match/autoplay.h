#pragma once

#include <functional>

#include "client/match/entrant.h"

namespace tictactoe::match {

// Neither is called by two threads at a time.
struct AutoplayReport {
  std::function<void(const v1::Game& game)> on_result;
  std::function<void(const std::string& game_id, const std::string& trouble)> on_trouble;
};

// Plays the entrant's side in each of its games in progress, and in each new one, and resigns where
// its program fails. It leaves alone a game that the program can't start on. It returns only when
// the games can't be followed, or the server fails.
absl::Status Autoplay(const Client& client, const Entrant& entrant, const ProgramOptions& options,
                      const AutoplayReport& report);

}  // namespace tictactoe::match
