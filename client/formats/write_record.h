#pragma once

// Writes games of five in a row in the formats of other programs.

#include <array>
#include <string>
#include <vector>

#include "client/formats/script.h"

namespace tictactoe::formats {

struct GameRecord {
  enum class Ending { kNone, kOnTheBoard, kResignation, kTimeout, kForfeit, kAgreedDraw, kAborted };

  std::string name;
  StatedRules rules;                   // With a size and a win length. Any opening is ignored.
  std::vector<Move> marks;             // Those that stand, in order, each with its player.
  std::array<std::string, 2> players;  // Either may be empty.
  Ending ending = Ending::kNone;
  int winner = 0;
  std::string note;
};

// Each fails, with the reason, if other programs would read the game as a different one.
absl::StatusOr<std::string> WritePsq(const GameRecord& game);
absl::StatusOr<std::string> WriteSgf(const GameRecord& game);

}  // namespace tictactoe::formats
