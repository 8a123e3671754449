#pragma once

// What the columns of a table of moves mean. The keys of JSON's objects are columns too.

#include <map>
#include <string>
#include <vector>

#include "client/formats/fields.h"

namespace tictactoe::formats {

enum class Role {
  kRow,
  kCol,
  kCell,   // A whole cell, such as `h8` or `1,2`.
  kMoves,  // A whole game.
  kPlayer,
  kTakesBack,
  kGame,
  kNumber,  // The move's.
  kWinner,
  kSize,
  kRows,
  kCols,
  kWinLength,
  // Those below are never chosen as they are.
  kRuleLike,         // `width` or `variant`, which may state a rule, or anything else.
  kDependsOnValues,  // `move` or `turn`: a number, a player or a cell.
  kSequence,         // An id or a time, which may show that the newest comes first.
  kGrouping,         // `round` or `set`, which may or may not tell games apart.
  kOther,
};

struct Meaning {
  Role role = Role::kOther;
  int doubt =
      0;  // Of two columns for one role, the one with less wins. `row` has none, and `y` most.
};

Meaning MeaningOf(absl::string_view name);

struct Column {
  struct Entry {
    size_t record = 0;
    absl::string_view text;  // Not empty.
  };

  std::string name;
  int line = 0;                // Where it is first named.
  std::vector<Entry> entries;  // In the order of their records.
};

// The columns to use for each role: one, except that several may tell games apart together. Warns
// of each that is left out and could have changed a game.
absl::StatusOr<std::multimap<Role, const Column*>> ChooseColumns(const std::vector<Column>& columns,
                                                                 Reading& reading);

}  // namespace tictactoe::formats
