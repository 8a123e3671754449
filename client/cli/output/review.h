#pragma once

// A game's review in words, for a person.

#include <string>

#include "client/cli/output/terminal.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::cli {

inline bool IsProved(const v1::ReviewedMove& mistake) {
  return mistake.before() != v1::OUTCOME_UNSPECIFIED && mistake.after() != v1::OUTCOME_UNSPECIFIED;
}

// The game's heading, a line for each move with its outcome and any mistake, and the result.
std::string DescribeReview(const v1::Game& game, const v1::ReviewGameResponse& review,
                           const Terminal& terminal);

// "O lost it at move 4", with the loser's name if there is one, Printable. Empty unless the game
// has a loser, who was proved lost from a mistake until the end.
std::string DescribeLosingMove(const v1::Game& game, const v1::ReviewGameResponse& review);

}  // namespace tictactoe::cli
