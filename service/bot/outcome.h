#pragma once

#include <cstdint>

#include "service/engine/types.h"

namespace tictactoe::service {

// A player's result with best play by both sides. Any value but kUnknown has been proved.
enum class Outcome : uint8_t { kUnknown, kWin, kDraw, kLoss };

// A move, and the outcome that it keeps for the player who makes it.
struct Suggestion {
  Cell cell;
  Outcome outcome = Outcome::kUnknown;
};

}  // namespace tictactoe::service
