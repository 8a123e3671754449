#include "service/store/sql/statements.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "service/store/sql/rule_columns.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

// More than a commit needs, so that a nearly full disk doesn't make health flap.
constexpr size_t kProbeBytes = 256 << 10;

// "$1, $2, ..."
std::string Placeholders(size_t count) {
  std::string list = "$1";
  for (size_t i = 2; i <= count; ++i) absl::StrAppend(&list, ", $", i);
  return list;
}

void AddEntryRows(const Change& change, std::vector<SqlValue>& rows) {
  int64_t number = change.judged_length;
  for (const auto& [time, player, row, col] : change.entries.moves) {
    rows.insert(rows.end(), {change.key, ++number, kMoveKind, static_cast<int64_t>(player),
                             ToSql(row), ToSql(col), SqlTime(time)});
  }
  if (const std::optional<Ending>& ending = change.entries.ending) {
    rows.insert(rows.end(), {change.key,
                             ++number,
                             NameOf(ending->reason, kEndingKinds),
                             static_cast<int64_t>(ending->loser),
                             {},
                             {},
                             SqlTime(ending->time)});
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
  const auto seat_hash = [&](int index) {
    return record.seat_hashes.empty() ? SqlValue() : SqlValue(record.seat_hashes[index]);
  };
  const IndexedState indexed = FirstIndexedState(record);
  std::vector<SqlValue> values = {record.id,
                                  kGameFormat,
                                  seat_hash(0),
                                  seat_hash(1),
                                  SqlTime(record.create_time),
                                  NameOf(indexed.state, kStateNames),
                                  SqlTime(indexed.deadline),
                                  SqlTime(indexed.last_activity)};
  ForEachRuleColumn(record.rules, [&](const char*, auto field) { values.push_back(ToSql(field)); });
  static const std::string insert = absl::StrCat(
      "INSERT INTO tictactoe_games (game_id, format, seat_hash_1, seat_hash_2, create_time_us,"
      " state, deadline_bound_us, activity_bound_us, ",
      RuleColumnNames(), ") VALUES (", Placeholders(values.size()),
      ") ON CONFLICT (game_id) DO NOTHING RETURNING game_key");
  std::optional<GameKey> key;
  database.Query(insert, values, [&](const SqlRow& row) { key = row.Integer(0); });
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
    if (change->MustSaveIndexedState(head.mapped().deadline_bound)) {
      SaveIndexedState(database, change->key, change->indexed);
    }
  }
  if (!entry_rows.empty()) database.InsertEntries(entry_rows);
  database.NotifyReplicas(changed_ids);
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
