#pragma once

#include "client/players/program_player.h"

namespace tictactoe::players {

// FAILED_PRECONDITION, in words that read on from an agent's name, if the board is too large.
absl::Status CheckAgentRules(const v1::Rules& rules);

// A program that reads a line of JSON on each of its turns, and prints its move as another. The
// manual's programs.md gives both. It is suspended between its turns, so that no thread or process
// that it leaves running slows its opponent.
class Agent : public ProgramPlayer {
 public:
  explicit Agent(const ProgramSetup& setup);
  // Closes the agent's input, and gives it time to exit.
  ~Agent() override;

 protected:
  // Reads the move that answers a turn's line.
  virtual absl::StatusOr<Move> AwaitMove();
  // Nothing if the line is no move under these rules.
  std::optional<Move> ParseMove(absl::string_view line) const;

 private:
  absl::StatusOr<Move> Ask(const Turn& turn, const TimeControl& time) final;
};

}  // namespace tictactoe::players
