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

// The games that have names.
inline const std::pair<absl::string_view, StatedRules> kPresets[] = {
    {"tictactoe", {.size = {{3, 3}}}},
    {"gomoku", {.size = {{15, 15}}, .win_length = 5}},
    {"renju", {.renju = true}},
    {"connect-four", {.size = {{6, 7}}, .win_length = 4, .gravity = true}}};

// The rules that `over` states, and for the rest those of `under`.
StatedRules Overlay(const StatedRules& under, StatedRules over);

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
  bool only_if_over = false;  // A record's result may not have come from the board.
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
  // The format's own, for what neither the file nor the command line gives.
  StatedRules default_rules;
  std::vector<Step> steps;
  int line = 0;      // Where the game starts.
  std::string note;  // That of its End, in UTF-8. It is kept here so that steps stay small.
  // How the file itself counts rows and columns. In `steps` they always count from 0.
  enum class Origin { kTakenAsZero, kTakenAsOne, kKnown } origin = Origin::kTakenAsZero;
};

inline constexpr size_t kMaxScriptBytes = size_t{64} << 20;

struct ReadOptions {
  bool from_one = false;  // The file counts rows and columns from 1, unless its format says.
  bool gravity = false;   // Its games have gravity, so a line of digits is one.
};

struct Script {
  std::vector<ScriptGame> games;      // At least one.
  std::vector<std::string> warnings;  // Of what was skipped, and could have changed a game.
};

// Reads a file in any format of docs/scripts.md, in linear time. Errors and warnings start with
// `name:line: `, and are safe to print on a terminal. The error is NOT_FOUND if the file is about
// something other than games, and otherwise INVALID_ARGUMENT.
absl::StatusOr<Script> ReadScript(absl::string_view name, absl::string_view bytes,
                                  ReadOptions options = {});

// Each is left out if empty, and stays on one line whatever it holds.
struct Comments {
  std::string title;
  std::string ending;  // On the line of the Resign or the End.
};

// The game's stated rules and its steps, in the native format.
std::string WriteScript(const ScriptGame& game, const Comments& comments = {});

}  // namespace tictactoe::formats
