#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// A row's index in its Rows.
using Row = int;
inline constexpr Row kNoRow = -1;

// As it was typed. The text is empty if there is no value.
struct Value {
  absl::string_view text;
  int line = 0;
};

// The values that have one name.
class Column {
 public:
  Column(absl::string_view column_name, int first_line, bool is_beside_moves)
      : name(column_name), line(first_line), beside_moves(is_beside_moves) {}

  // Rows are given their values in order. An empty value, or a row's second, is dropped.
  void Set(Row row, Value value);
  // The row's own value.
  Value Get(Row row) const;

  // The values that there are, in the order of their rows.
  size_t size() const { return entries_.size(); }
  absl::string_view text(size_t index) const;

  const std::string name;   // That of a value nested in JSON is its path: `result.winner`.
  const int line;           // Where it is first named.
  const bool beside_moves;  // Its values stand beside lists of moves, and not in them.

 private:
  struct Entry {
    Row row;
    int line;
    uint32_t end;  // Of its text in texts_, which starts where the previous entry's ends.
  };

  std::vector<Entry> entries_;
  std::string texts_;
};

// Rows of named values, which is what tables, JSON and tags are read into. Nothing here says what
// a name means.
class Rows {
 public:
  enum class Kind : uint8_t {
    kTableRow,  // A move, a whole game or neither, as the columns turn out.
    kMove,
    kGame,    // Its moves are the rows that have it as their parent.
    kShared,  // Values for the games that have it as their parent.
  };

  // A row has the values of its parent too.
  Row Add(Kind kind, int line, Row parent = kNoRow);

  // Adds the column if the name, in any case, is new. The reference stays valid.
  Column& ColumnNamed(absl::string_view name, int line, bool beside_moves = false);
  bool HasColumn(absl::string_view name) const;

  Value Get(Row row, const Column& column) const;

  int size() const { return static_cast<int>(rows_.size()); }
  Kind kind(Row row) const { return rows_[row].kind; }
  int line(Row row) const { return rows_[row].line; }
  Row parent(Row row) const { return rows_[row].parent; }
  const std::deque<Column>& columns() const { return columns_; }

 private:
  struct Place {
    Kind kind;
    int line;
    Row parent;
  };

  std::vector<Place> rows_;
  std::deque<Column> columns_;
  // By name in lower case, and beside_moves.
  absl::flat_hash_map<std::pair<std::string, bool>, Column*> by_name_;
};

}  // namespace tictactoe::formats
