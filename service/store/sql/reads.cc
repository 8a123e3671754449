#include "service/store/sql/statements.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/store/sql/rule_columns.h"

namespace tictactoe::service {
namespace {

// Nothing for a null, or for a time that no server wrote.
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
  Rules rules;
  int column = 5;
  ForEachRuleColumn(rules, [&](const char*, auto& field) { FromSql(row, column++, field); });
  const absl::StatusOr<Rules> resolved = Resolve(rules);
  const std::optional<Time> create_time = TimeAt(row, 2);
  if (!resolved.ok() || *resolved != rules || !create_time) {
    return Refusal(reason::kStoreUnavailable, "the stored row of game ", id, " is damaged");
  }
  GameRecord record{.id = id, .rules = rules, .create_time = *create_time};
  if (!row.IsNull(3)) record.seat_hashes = {std::string(row.Text(3)), std::string(row.Text(4))};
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

absl::StatusOr<GameLog> ReadEntries(Database& database, GameKey key, int after) {
  GameLog entries;
  bool sound = true;
  const auto read = [&](const SqlRow& row) {
    const auto ending = Named<EndReason>(row.Text(1), kEndingKinds);
    const int64_t player = row.Integer(2);
    const std::optional<Time> time = TimeAt(row, 5);
    sound = sound && !entries.ending && row.Integer(0) == after + entries.length() + 1 &&
            (ending || row.Text(1) == kMoveKind) && time && (player == 1 || player == 2);
    if (!sound) return;
    if (ending) {
      entries.ending = {*time, *ending, static_cast<Player>(player)};
    } else {
      PlayedMove& move = entries.moves.emplace_back(PlayedMove{*time, static_cast<Player>(player)});
      FromSql(row, 3, move.row);
      FromSql(row, 4, move.col);
    }
  };
  database.Query(
      "SELECT number, kind, player, row_index, col_index, time_us FROM tictactoe_entries"
      " WHERE game_key = $1 AND number > $2 ORDER BY number",
      {key, int64_t{after}}, read);
  if (sound) return entries;
  return Refusal(reason::kStoreUnavailable, "stored entry ", after + entries.length() + 1,
                 " of the game with key ", key, " is missing or damaged");
}

absl::StatusOr<std::optional<StoredGame>> ReadGame(Database& database, const std::string& id) {
  GameKey key = 0;
  std::optional<absl::StatusOr<GameRecord>> record;
  static const std::string select =
      "SELECT game_key, format, create_time_us, seat_hash_1, seat_hash_2, " + RuleColumnNames() +
      " FROM tictactoe_games WHERE game_id = $1";
  database.Query(select, {id}, [&](const SqlRow& row) {
    key = row.Integer(0);
    record = ParseRecord(id, row);
  });
  if (!record) return std::nullopt;
  if (!record->ok()) return record->status();
  (*record)->labels = ReadLabels(database, key);
  absl::StatusOr<GameLog> log = ReadEntries(database, key, 0);
  if (!log.ok()) return log.status();
  return StoredGame{key, std::make_shared<const GameRecord>(**std::move(record)), *std::move(log)};
}

}  // namespace tictactoe::service
