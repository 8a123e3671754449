#pragma once

// What a move script says, whichever format it was written in, and how to read and write one.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"

namespace tictactoe::formats {

enum class Turns { kAlternate, kXFirst, kOFirst, kFree };

struct BoardSize {
  int rows = 0;
  int cols = 0;
  bool operator==(const BoardSize&) const = default;
};

// The cell may be off the board: judging it is the server's job.
struct Move {
  enum class Form {
    kRowAndCol,  // Both count from 0, from the top left.
    kLettered,   // As in h8: the row counts from 1 at the bottom.
    kDrop,       // There is no row.
  };

  int row = 0;
  int col = 0;
  int player = 0;  // 1 or 2; 0 is whoever is next, else 1.
  Form form = Form::kRowAndCol;
  bool operator==(const Move&) const = default;
};

// Only what the file states. The command line, then the server, supplies the rest.
struct StatedRules {
  std::optional<BoardSize> size;
  std::optional<int> win_length;
  bool exact_length = false;
  std::optional<Turns> turns;
  bool gravity = false;
  bool renju = false;
  bool illegal_move_loses = false;
  std::optional<std::vector<Move>> opening;  // They name no player.
  bool operator==(const StatedRules&) const = default;
};

struct TakeBack {
  int count = 1;
  bool operator==(const TakeBack&) const = default;
};

struct End {
  enum class Kind { kDraw, kAbort, kForfeit, kIllegalMove };

  Kind kind = Kind::kDraw;
  int loser = 0;  // For the last two kinds.
  bool operator==(const End&) const = default;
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

struct ExpectAborted {
  bool operator==(const ExpectAborted&) const = default;
};

struct Step {
  std::variant<Move, TakeBack, End, Resign, ExpectWinner, ExpectDraw, ExpectAborted> action;
  int line = 0;  // In the file, from 1.
};

struct ScriptGame {
  StatedRules rules;
  // The format's own turn order, for when neither the file nor the command line gives one.
  std::optional<Turns> default_turns;
  std::vector<Step> steps;
  int line = 0;      // Where the game starts.
  std::string note;  // That of its End, in UTF-8. It is kept here so that steps stay small.
};

inline constexpr size_t kMaxScriptBytes = size_t{64} << 20;

// Reads the games, at least one, of a file in any format of docs/scripts.md, in linear time.
// `name` is used in errors, which are INVALID_ARGUMENT, read `name:line: what is wrong` and are
// safe to print on a terminal.
absl::StatusOr<std::vector<ScriptGame>> ReadScript(absl::string_view name, absl::string_view bytes);

// Each is left out if empty, and stays on one line whatever it holds.
struct Comments {
  std::string title;
  std::string ending;  // On the line of the Resign or the End.
};

// The game's stated rules and its steps, in the native format.
std::string WriteScript(const ScriptGame& game, const Comments& comments = {});

}  // namespace tictactoe::formats
