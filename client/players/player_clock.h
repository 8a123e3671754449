#pragma once

#include <algorithm>

#include "absl/time/time.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::players {

// The time that a player has. Each is infinite if it has no such limit.
struct TimeControl {
  // The most that this turn may take.
  absl::Duration limit() const { return std::min(for_move, left); }

  absl::Duration for_move = absl::InfiniteDuration();
  absl::Duration for_game = absl::InfiniteDuration();
  absl::Duration left = absl::InfiniteDuration();  // Of for_game.
};

// Times one program through a game: by the server's figures if the game has a clock, and otherwise
// by what the program's moves have taken.
class PlayerClock {
 public:
  explicit PlayerClock(const v1::Clock& clock);

  // The time that the player has for the turn that this status shows.
  TimeControl StartTurn(const v1::GameStatus& status, int player);
  void EndTurn(absl::Duration time_taken);

 private:
  const v1::Clock clock_;
  absl::Duration left_;
};

}  // namespace tictactoe::players
