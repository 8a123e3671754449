#pragma once

#include <cstdint>

#include "service/engine/types.h"

namespace tictactoe::service {

// A player's result with best play by both sides. Any value but kUnknown has been proved.
enum class Outcome : uint8_t { kUnknown, kWin, kDraw, kLoss };

// The opponent's outcome.
constexpr Outcome Reverse(Outcome outcome) {
  if (outcome == Outcome::kWin) return Outcome::kLoss;
  return outcome == Outcome::kLoss ? Outcome::kWin : outcome;
}

// A solver scores a win above 0, and a draw 0.
constexpr Outcome OutcomeOfScore(int score) {
  if (score == 0) return Outcome::kDraw;
  return score > 0 ? Outcome::kWin : Outcome::kLoss;
}

// A move, and the outcome that it keeps for the player who makes it.
struct Suggestion {
  Cell cell;
  Outcome outcome = Outcome::kUnknown;
};

}  // namespace tictactoe::service
