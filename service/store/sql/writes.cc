#include "service/store/sql/writes.h"

#include <random>

#include "service/store/sql/reads.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {
namespace {

// More than a commit needs, so that a nearly full disk doesn't make health flap.
constexpr size_t kProbeBytes = 256 << 10;

void AddEntryRows(const Change& change, std::vector<SqlValue>& rows) {
  int64_t number = change.judged_length;
  for (const Entry& entry : change.entries) {
    const auto cell = [&](int64_t index) {
      return entry.kind == Entry::Kind::kMove ? SqlValue(index) : SqlValue();
    };
    rows.insert(rows.end(), {change.key, ++number, NameOf(entry.kind, kKindNames),
                             static_cast<int64_t>(entry.player), cell(entry.row), cell(entry.col),
                             SqlTime(entry.time)});
  }
}

void Erase(Database& database, GameKey key) {
  database.Execute("DELETE FROM tictactoe_entries WHERE game_key = $1", {key});
  database.Execute("DELETE FROM tictactoe_labels WHERE game_key = $1", {key});
  database.Execute("DELETE FROM tictactoe_games WHERE game_key = $1", {key});
}

void SaveIndexedState(Database& database, GameKey key, const IndexedState& indexed) {
  database.Execute(
      "UPDATE tictactoe_games SET state = $1, deadline_bound_us = $2, activity_bound_us = $3"
      " WHERE game_key = $4",
      {NameOf(indexed.state, kStateNames), SqlTime(indexed.deadline),
       SqlTime(indexed.last_activity), key});
}

}  // namespace

std::optional<GameKey> InsertGame(Database& database, const GameRecord& record) {
  const Rules& rules = record.rules;
  const auto seat_hash = [&](int index) {
    return record.seat_hashes.empty() ? SqlValue() : SqlValue(record.seat_hashes[index]);
  };
  const IndexedState indexed = FirstIndexedState(record);
  std::optional<GameKey> key;
  database.Query(
      "INSERT INTO tictactoe_games (game_id, format, row_count, col_count, win_length,"
      " exact_length, turn_order, per_move_us, total_us, increment_us, start_delay_us, seat_hash_1,"
      " seat_hash_2, create_time_us, state, deadline_bound_us, activity_bound_us)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)"
      " ON CONFLICT (game_id) DO NOTHING RETURNING game_key",
      {record.id, kGameFormat, int64_t{rules.rows}, int64_t{rules.cols}, int64_t{rules.win_length},
       int64_t{rules.exact_length}, NameOf(rules.turn_order, kTurnOrderNames),
       rules.clock.per_move.count(), rules.clock.total.count(), rules.clock.increment.count(),
       rules.clock.start_delay.count(), seat_hash(0), seat_hash(1), SqlTime(record.create_time),
       NameOf(indexed.state, kStateNames), SqlTime(indexed.deadline),
       SqlTime(indexed.last_activity)},
      [&](const SqlRow& row) { key = row.Integer(0); });
  if (!key) return key;
  for (const auto& [name, value] : record.labels) {
    database.Execute("INSERT INTO tictactoe_labels (game_key, name, value) VALUES ($1, $2, $3)",
                     {*key, EncodeLabel(name), EncodeLabel(value)});
  }
  return key;
}

std::vector<bool> ApplyChanges(Database& database, absl::Span<const Change* const> changes) {
  if (changes.empty()) return {};
  std::vector<GameKey> keys;
  for (const Change* change : changes) keys.push_back(change->key);
  // Two statements, so that the second sees what the locks' last holders committed.
  database.LockGames(keys);
  auto heads = ReadHeads(database, keys);

  std::vector<bool> held;
  std::vector<SqlValue> entry_rows;
  std::vector<std::string> changed_ids;
  for (const Change* change : changes) {
    auto head = heads.extract(change->key);  // A second change to the game has lost the race.
    held.push_back(head && head.mapped().length == change->judged_length);
    if (!held.back()) continue;
    changed_ids.push_back(std::move(head.mapped().id));
    if (change->erases) {
      Erase(database, change->key);
      continue;
    }
    AddEntryRows(*change, entry_rows);
    if (change->Outdates(head.mapped().deadline_bound)) {
      SaveIndexedState(database, change->key, change->indexed);
    }
  }
  if (!entry_rows.empty()) database.InsertEntries(entry_rows);
  database.Announce(changed_ids);
  return held;
}

absl::Status ProbeWriting(Database& database) {
  std::minstd_rand random;  // The database would compress anything regular.
  std::string filler(kProbeBytes, ' ');
  for (char& letter : filler) letter = static_cast<char>('0' + random() % 64);

  database.Begin(Database::Access::kWrite);
  database.Execute("INSERT INTO tictactoe_probe (filler) VALUES ($1)", {filler});
  if (absl::Status status = database.End(); !status.ok()) return status;
  database.Begin(Database::Access::kWrite);
  database.Execute("DELETE FROM tictactoe_probe");
  return database.End();
}

}  // namespace tictactoe::service
