#pragma once

#include "client/players/program_player.h"

namespace tictactoe::players {

// FAILED_PRECONDITION, in words that read on from an agent's name, if the board is too large.
absl::Status CheckAgentRules(const v1::Rules& rules);

// A program that reads a line of JSON on each of its turns, and prints its move as another. The
// manual's programs.md gives both.
class Agent : public ProgramPlayer {
 public:
  explicit Agent(const ProgramSetup& setup);
  // Closes the agent's input, and gives it time to exit.
  ~Agent() override;

 protected:
  // Sends the turn's line, and reads the move that answers it.
  virtual absl::StatusOr<Move> Exchange(const std::string& line);
  // Nothing if the line is no move under these rules.
  std::optional<Move> ParseMove(absl::string_view line) const;

 private:
  absl::StatusOr<Move> Ask(const Turn& turn, const TimeControl& time) final;
};

}  // namespace tictactoe::players
