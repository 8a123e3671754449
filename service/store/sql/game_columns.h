#pragma once

// How a game's record, result and moves are kept in columns. Users can edit the tables, so no
// stored value is trusted.

#include <string>

#include "service/store/sql/database.h"

namespace tictactoe::service {

// Each list of columns is for a statement, as in "format, game_id". The functions after it
// take their values in that order, from the start of a row or from its column `first`.

// Those that the next list starts with.
inline constexpr char kSeatColumns[] =
    "format, game_id, seat_hash_1, seat_hash_2, player_1, player_2, watch_hash";
absl::StatusOr<Seats> ReadSeats(const SqlRow& row);

// All of a record but its labels.
const std::string& RecordColumns();
void AddRecord(const GameRecord& record, ValueList& values);
absl::StatusOr<GameRecord> ReadRecord(const SqlRow& row);
int RecordColumnCount();

inline constexpr char kResultColumns[] =
    "end_reason, end_time_us, winner, move_count, taken_back, winning_line, last_cell, "
    "time_left_1_us, time_left_2_us, note";
void AddResult(const GameStatus& result, Time end_time, ValueList& values);
// Leaves the game as it is if the row has no result.
absl::Status ReadResult(const SqlRow& row, int first, GameRow& game);

// The length of the log of the row called `game`.
inline constexpr char kLength[] =
    "coalesce((SELECT max(number) FROM tictactoe_entries AS entry WHERE entry.game_key = "
    "game.game_key), 0)";
int LengthAt(const SqlRow& row, int column);
// For Database::QueryLogs. Gives a log's index if its game is gone, or it has another length.
inline std::string SelectIfChanged() {
  return absl::StrCat("SELECT $3 WHERE $2 <> coalesce((SELECT ", kLength,
                      " FROM tictactoe_games AS game WHERE game_key = $1), -1)");
}

inline constexpr char kEntryColumnNames[] = "number, kind, player, row_index, col_index, time_us";
// Each gives nothing for an entry of the other kind, or a malformed one. An ending has no details.
std::optional<PlayedMove> ReadMove(const SqlRow& row);
std::optional<Ending> ReadEnding(const SqlRow& row);

// STORE_UNAVAILABLE for a game that is newer than this server.
absl::Status CheckFormat(absl::string_view id, int64_t format);

// Nothing for a null, or for a time that no server wrote.
std::optional<Time> TimeAt(const SqlRow& row, int column);

}  // namespace tictactoe::service
