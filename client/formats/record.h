#pragma once

// What a file says of one game, whichever format it is in. Every reader gives a Record, and every
// writer takes one.

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"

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

// Counted from 0 at the top, on a board of so many rows.
int RowOf(const Move& move, int rows);

// Only what a file or the command line states. The server supplies the rest.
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

// The rules that `over` states, and for the rest those of `under`.
StatedRules Overlay(const StatedRules& under, StatedRules over);

// As stated, or else the API's default.
BoardSize SizeOf(const StatedRules& rules);
int WinLengthOf(const StatedRules& rules);

// kNoWinner holds of any game that nobody has won, a drawn or an aborted one too.
enum class Outcome { kNoWinner, kXWon, kOWon, kDraw, kAborted };

// The winner is 1, 2, or 0 for nobody.
Outcome WinFor(int winner);
int WinnerOf(Outcome outcome);

struct TakeBack {
  int count = 1;
};

// Ends a game that the board hasn't ended.
struct End {
  enum class Kind { kDraw, kAbort, kForfeit, kIllegalMove, kResignation };

  Kind kind = Kind::kDraw;
  int loser = 0;  // For the last three kinds.
};

struct Step {
  // An Outcome is an expectation, which must hold at this point of the game.
  std::variant<Move, TakeBack, End, Outcome> action;
  int line = 0;  // In the file, from 1.
};

// How a file says that the game ended.
struct Result {
  enum class Reason {
    kNotStated,
    kOnTheBoard,
    kResignation,
    kTimeout,
    kForfeit,
    kIllegalMove,
    kAgreement,
  };

  Outcome outcome = Outcome::kNoWinner;
  Reason reason = Reason::kNotStated;
  int line = 0;
  // Whether the format gives results to be checked, as a table does. The others record games that
  // were decided off the board without saying so.
  bool is_expectation = false;
};

// All text is UTF-8.
struct Record {
  // How the file itself counts rows and columns. In `steps` they always count from 0.
  enum class Origin { kTakenAsZero, kTakenAsOne, kKnown };

  StatedRules rules;
  std::array<std::string, 2> players;  // X's name, then O's. Either may be empty.
  std::string date;                    // As the file spells it.
  std::vector<Step> steps;             // What follows any opening.
  std::optional<Result> result;
  std::string note;  // For an ending off the board. It is kept here so that steps stay small.
  int line = 0;      // Where the game starts.
  Origin origin = Origin::kTakenAsZero;
};

// The marks that stand after the record's steps, without the opening.
std::vector<Move> MarksOf(const Record& record);

}  // namespace tictactoe::formats
