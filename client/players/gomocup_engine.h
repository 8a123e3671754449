#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/players/program_player.h"

namespace tictactoe::players {

// An engine that speaks the Gomocup protocol.
class GomocupEngine : public ProgramPlayer {
 public:
  // Returns once the engine has accepted the board, or has failed to.
  explicit GomocupEngine(const ProgramSetup& setup);
  // Sends END, and gives the engine time to save what it has learnt.
  ~GomocupEngine() override;

 private:
  absl::Status SendStart();
  absl::StatusOr<Move> Ask(const Turn& turn, const TimeControl& time) override;
  // The command that asks for a move after these lines of BOARD.
  std::string PositionCommand(const std::vector<std::string>& stones) const;

  // The marks as the engine knows them, which end with its last answer. Empty before the first.
  std::vector<std::string> known_;
};

// `x,y`, with nothing else on the line.
std::optional<v1::Cell> ParseGomocupCell(absl::string_view line);

}  // namespace tictactoe::players
