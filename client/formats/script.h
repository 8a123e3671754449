#pragma once

// What a move script says, whichever format it was written in.

#include <optional>
#include <variant>
#include <vector>

namespace tictactoe::formats {

enum class Turns { kAlternate, kXFirst, kOFirst, kFree };

struct BoardSize {
  int rows = 0;
  int cols = 0;
  bool operator==(const BoardSize&) const = default;
};

// Only what the file states. The command line, then the server, supplies the rest.
struct StatedRules {
  std::optional<BoardSize> size;
  std::optional<int> win_length;
  bool exact_length = false;
  std::optional<Turns> turns;
  bool operator==(const StatedRules&) const = default;
};

// The cell counts from 0 and may be off the board: judging it is the server's job.
struct Move {
  int row = 0;
  int col = 0;
  int player = 0;  // 1 or 2; 0 is whoever is next, else 1.
  bool operator==(const Move&) const = default;
};

struct Resign {
  int player = 0;
  bool operator==(const Resign&) const = default;
};

// The winner at this point of the game: 1, 2, or 0 for nobody.
struct ExpectWinner {
  int winner = 0;
  bool operator==(const ExpectWinner&) const = default;
};

struct ExpectDraw {
  bool operator==(const ExpectDraw&) const = default;
};

struct Step {
  std::variant<Move, Resign, ExpectWinner, ExpectDraw> action;
  int line = 0;  // In the file, from 1.
};

struct ScriptGame {
  StatedRules rules;
  // The format's own turn order, for when neither the file nor the command line gives one.
  std::optional<Turns> default_turns;
  std::vector<Step> steps;
  int line = 0;  // Where the game starts.
};

}  // namespace tictactoe::formats
