#pragma once

// How games are kept in columns. Each stored type has one list of columns, in columns.cc, from
// which its statements, their values and its reader are all made. The types are Seats, GameRecord
// (without its labels), IndexedState, GameResult, Offers, Entry, OptionalTiming and Outage.

#include <optional>
#include <string>

#include "service/store/sql/database.h"

namespace tictactoe::service {

using OptionalTiming = std::optional<Timing>;

// The type's columns, as in "state, deadline_bound_us, activity_bound_us".
template <typename Stored>
const std::string& ColumnsOf();

// Adds a value for each of those columns.
template <typename Stored>
void AddValues(const Stored& stored, ValueList& values);

// Reads a row from left to right. Users can edit the tables, so no stored value is trusted.
class ColumnReader {
 public:
  explicit ColumnReader(const SqlRow& row, int first = 0) : row_(row), next_(first) {}

  // Reads the type's columns. Returns nothing if they are malformed.
  template <typename Stored>
  std::optional<Stored> Read();

  bool NextIsNull() const { return row_.IsNull(next_); }
  int64_t ReadInteger() { return row_.Integer(next_++); }
  absl::string_view ReadText() { return row_.Text(next_++); }

 private:
  const SqlRow& row_;
  int next_;
};

// A row of tictactoe_entries has the game's key, the entry's number, and the columns of an Entry
// and an OptionalTiming.
inline constexpr size_t kEntryColumns = 11;
inline constexpr size_t kEntryColumnsWithoutTiming = 7;

// The length of the log of the row called `game`.
inline constexpr char kLogLengthSql[] =
    "coalesce((SELECT max(number) FROM tictactoe_entries AS entry WHERE entry.game_key = "
    "game.game_key), 0)";

// For Database::QueryLogs. Gives a log's index if its game is gone, or it has another length.
inline std::string SelectIfChanged() {
  return absl::StrCat("SELECT $3 WHERE $2 <> coalesce((SELECT ", kLogLengthSql,
                      " FROM tictactoe_games AS game WHERE game_key = $1), -1)");
}

// The start of a statement that sets two or more columns of a `game` to the values so far.
inline std::string UpdateGame(absl::string_view columns, const ValueList& values) {
  return absl::StrCat("UPDATE tictactoe_games AS game SET (", columns, ") = (",
                      values.Placeholders(), ")");
}

// As the column `state` has it.
absl::string_view NameOf(GameState state);

// PostgreSQL's text can't hold U+0000, so callers' text stores it as U+0001 0, and U+0001 as
// U+0001 1.
std::string EncodeText(absl::string_view text);
// Bytes that are not UTF-8, which would make a whole reply unreadable, become U+FFFD.
std::string DecodeText(absl::string_view stored);

}  // namespace tictactoe::service
