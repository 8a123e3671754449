#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/formats/columns.h"

namespace tictactoe::formats {

// Records with named values, from a table or from JSON, and the games that they make.
class MoveTable {
 public:
  // The index of the column of that name, which is added if it is new.
  size_t ColumnNamed(absl::string_view name, int line);

  void AddRecord(int line) { lines_.push_back(line); }
  // Gives the latest record a value. The text must outlive the table.
  void Set(size_t column, absl::string_view text);

  bool empty() const { return lines_.empty(); }

  // At least one game, each of which starts as a copy of `base`.
  Games ToGames(const ScriptGame& base, Reading& reading) const;

 private:
  std::vector<Column> columns_;
  std::map<std::string, size_t> indexes_;  // Into columns_, by name in lower case.
  std::vector<int> lines_;                 // Each record's.
};

}  // namespace tictactoe::formats
