#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "client/formats/rows/names.h"
#include "client/formats/rows/rows.h"

namespace tictactoe::formats {

// Which of a file's columns hold each role. That is decided once, for all its rows.
class Columns {
 public:
  // Fails if a column that the user has named isn't there, or none holds the moves.
  static absl::StatusOr<Columns> Choose(const Rows& rows, Names& names, Reading& reading);

  const Rows& rows() const { return *rows_; }

  // The best first.
  const std::vector<const Column*>& For(Role role) const;
  bool Has(Role role) const { return !For(role).empty(); }
  bool Holds(const Column& column, Role role) const {
    return std::ranges::count(For(role), &column) > 0;
  }

  // The value in the best column that has one.
  Value Get(Row row, Role role) const;
  // The same, normalized, and without the apostrophes that a spreadsheet may put around a number.
  std::string Text(Row row, Role role, Reading& reading) const;

  // Whether a column of winners has players' ids, so that 1 and 2 in it may be no sides.
  bool HoldsIds(const Column& column) const { return hold_ids_.contains(&column); }

  // Whether a table has a game in each row, and not a move.
  bool a_game_a_row() const { return a_game_a_row_; }

  // Whether the row has the values that --where asks for.
  bool IsWanted(Row row) const;
  bool IsFiltered(const Column& column) const;
  // Whether --where picks among a game's attempts, and not among games.
  bool picks_moves() const { return picks_moves_; }

 private:
  struct Condition {
    std::vector<const Column*> columns;
    std::string value;
  };

  explicit Columns(const Rows& rows) : rows_(&rows) {}

  void AssignRoles(Names& names);
  void ChooseShape(bool moves_are_named);
  absl::Status ApplyOptions(const ReadOptions& options);
  absl::Status CheckHoldsMoves() const;

  const Rows* rows_;
  std::map<Role, std::vector<const Column*>> by_role_;
  std::set<const Column*> hold_ids_;
  bool a_game_a_row_ = false;
  bool picks_moves_ = false;
  std::vector<Condition> conditions_;
};

// `"a", "b", "c"`, for a message.
std::string ListNames(const Rows& rows);

// Warns of each column that is not read, and could have changed a game.
void WarnOfSkippedColumns(const Columns& columns, Names& names, Reading& reading);

}  // namespace tictactoe::formats
