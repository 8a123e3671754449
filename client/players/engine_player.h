#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/players/gomocup_engine.h"
#include "client/players/player.h"

namespace tictactoe::players {

// Plays a Gomocup engine's moves. It gives up if the engine fails, overruns or moves illegally.
class EnginePlayer : public Player {
 public:
  // Starts the engine now, so that this costs it no time. It is timed by the rules' clock, even if
  // the game on the server has none.
  EnginePlayer(const std::vector<std::string>& command, const v1::Rules& rules)
      : engine_(GomocupEngine::Start(command, rules)), clock_(rules.clock()) {}

  absl::StatusOr<Choice> Choose(const Turn& turn) override;
  absl::Status StartStatus() const override { return engine_.status(); }

 private:
  const absl::StatusOr<std::unique_ptr<GomocupEngine>> engine_;
  PlayerClock clock_;
};

}  // namespace tictactoe::players
