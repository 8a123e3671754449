#include "service/store/sql/reads.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {
namespace {

// Users can edit the tables, so nothing read from them is trusted to be in range.
int Clamped(const SqlRow& row, int column) {
  return static_cast<int>(std::clamp<int64_t>(row.Integer(column), -1, INT16_MAX));
}

std::optional<Time> TimeAt(const SqlRow& row, int column) {
  constexpr int64_t kYear9000 = 221'845'392'000'000'000;
  const int64_t microseconds = row.Integer(column);
  if (row.IsNull(column) || microseconds < 0 || microseconds > kYear9000) return std::nullopt;
  return Time(Duration(microseconds));
}

absl::StatusOr<GameRecord> ParseRecord(const std::string& id, const SqlRow& row) {
  if (const int64_t format = row.Integer(1); format > kGameFormat) {
    return Refusal(reason::kStoreUnavailable, "game ", id, " is stored in format ", format,
                   ", and this server knows only up to ", kGameFormat, ": use a newer server");
  }
  const auto duration = [&](int column) { return Duration(row.Integer(column)); };
  const Rules rules{
      Clamped(row, 2),
      Clamped(row, 3),
      Clamped(row, 4),
      row.Integer(5) != 0,
      Named<TurnOrder>(row.Text(6), kTurnOrderNames).value_or(TurnOrder::kUnspecified),
      {duration(7), duration(8), duration(9), duration(10)}};
  const absl::StatusOr<Rules> resolved = Resolve(rules);
  const std::optional<Time> create_time = TimeAt(row, 11);
  if (!resolved.ok() || *resolved != rules || !create_time) {
    return Refusal(reason::kStoreUnavailable, "the stored row of game ", id, " is damaged");
  }
  GameRecord record{.id = id, .rules = rules, .create_time = *create_time};
  if (!row.IsNull(12)) record.seat_hashes = {std::string(row.Text(12)), std::string(row.Text(13))};
  return record;
}

Labels ReadLabels(Database& database, GameKey key) {
  Labels labels;
  database.Query("SELECT name, value FROM tictactoe_labels WHERE game_key = $1", {key},
                 [&](const SqlRow& row) {
                   labels.emplace_back(DecodeLabel(row.Text(0)), DecodeLabel(row.Text(1)));
                 });
  std::sort(labels.begin(), labels.end());
  return labels;
}

}  // namespace

absl::flat_hash_map<GameKey, GameHead> ReadHeads(Database& database,
                                                 absl::Span<const GameKey> keys) {
  absl::flat_hash_map<GameKey, GameHead> heads(keys.size());
  if (keys.empty()) return heads;
  database.QueryGames(
      "SELECT game_key, game_id, deadline_bound_us, coalesce((SELECT max(number)"
      " FROM tictactoe_entries AS entry WHERE entry.game_key = game.game_key), 0)"
      " FROM tictactoe_games AS game WHERE",
      keys, [&](const SqlRow& row) {
        heads[row.Integer(0)] = {std::string(row.Text(1)), static_cast<int>(row.Integer(3)),
                                 TimeAt(row, 2)};
      });
  return heads;
}

absl::StatusOr<std::vector<Entry>> ReadEntries(Database& database, GameKey key, int after) {
  std::vector<Entry> entries;
  bool sound = true;
  const auto read = [&](const SqlRow& row) {
    const auto kind = Named<Entry::Kind>(row.Text(1), kKindNames);
    const int64_t player = row.Integer(2);
    const std::optional<Time> time = TimeAt(row, 5);
    sound = sound && row.Integer(0) == after + std::ssize(entries) + 1 && kind && time &&
            (player == 1 || player == 2);
    if (!sound) return;
    entries.push_back({*time, *kind, static_cast<Player>(player),
                       static_cast<int16_t>(Clamped(row, 3)),
                       static_cast<int16_t>(Clamped(row, 4))});
  };
  database.Query(
      "SELECT number, kind, player, row_index, col_index, time_us FROM tictactoe_entries"
      " WHERE game_key = $1 AND number > $2 ORDER BY number",
      {key, int64_t{after}}, read);
  if (sound) return entries;
  return Refusal(reason::kStoreUnavailable, "stored entry ", after + entries.size() + 1,
                 " of the game with key ", key, " is missing or damaged");
}

absl::StatusOr<std::optional<StoredGame>> ReadGame(Database& database, const std::string& id) {
  GameKey key = 0;
  std::optional<absl::StatusOr<GameRecord>> record;
  database.Query(
      "SELECT game_key, format, row_count, col_count, win_length, exact_length, turn_order,"
      " per_move_us, total_us, increment_us, start_delay_us, create_time_us, seat_hash_1,"
      " seat_hash_2 FROM tictactoe_games WHERE game_id = $1",
      {id}, [&](const SqlRow& row) {
        key = row.Integer(0);
        record = ParseRecord(id, row);
      });
  if (!record) return std::nullopt;
  if (!record->ok()) return record->status();
  (*record)->labels = ReadLabels(database, key);
  absl::StatusOr<std::vector<Entry>> log = ReadEntries(database, key, 0);
  if (!log.ok()) return log.status();
  return StoredGame{key, std::make_shared<const GameRecord>(**std::move(record)), *std::move(log)};
}

}  // namespace tictactoe::service
