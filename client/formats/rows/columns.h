#pragma once

#include <map>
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

  // The best first.
  const std::vector<const Column*>& For(Role role) const;
  bool Has(Role role) const { return !For(role).empty(); }

  // The value in the best column that has one.
  Value Get(Row row, Role role) const;

  // Whether a table has a game in each row, and not a move.
  bool a_game_a_row() const { return a_game_a_row_; }

  // Whether the row has the values that --where asks for.
  bool IsWanted(Row row) const;
  bool IsFiltered(const Column& column) const;

 private:
  struct Condition {
    std::vector<const Column*> columns;
    std::string value;
  };

  explicit Columns(const Rows& rows) : rows_(&rows) {}

  void AssignRoles(Names& names);
  absl::Status ApplyOptions(const ReadOptions& options);
  absl::Status CheckHoldsMoves() const;

  const Rows* rows_;
  std::map<Role, std::vector<const Column*>> by_role_;
  bool a_game_a_row_ = false;
  std::vector<Condition> conditions_;
};

// `"a", "b", "c"`, for a message.
std::string ListNames(const Rows& rows);

// Warns of each column that is not read, and could have changed a game.
void WarnOfSkippedColumns(const Rows& rows, const Columns& columns, Names& names, Reading& reading);

}  // namespace tictactoe::formats
