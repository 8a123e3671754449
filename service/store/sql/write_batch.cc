#include "service/store/sql/write_batch.h"

#include <algorithm>

#include "service/store/sql/columns.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kEntriesPurgedAtOnce = 4096;
// A feed_position that is in no index, and that Database::AppendToFeed replaces.
constexpr int64_t kToBeNumbered = 0;

constexpr char kIfGone[] =
    " WHERE game_key = $1 AND NOT EXISTS (SELECT 1 FROM tictactoe_games WHERE game_key = $1)";

// Sorts the requests by their games, and keeps only the first for each: any other has lost a race.
void KeepFirstOfEachGame(auto& requests, auto game_of) {
  std::ranges::stable_sort(requests, {}, game_of);
  requests.erase(std::ranges::unique(requests, {}, game_of).begin(), requests.end());
}

}  // namespace

void WriteBatch::Create(std::shared_ptr<const GameRecord> record,
                        absl::StatusOr<std::optional<StoredGame>>& game) {
  inserts_.push_back({std::move(record), &game});
}

void WriteBatch::Commit(const Change& change, absl::StatusOr<bool>& applied) {
  changes_.push_back({&change, &applied});
}

void WriteBatch::Beat(SqlHeartbeat& heartbeat, HeartbeatRequest request,
                      absl::StatusOr<Heartbeat>& beat) {
  beats_.push_back({&heartbeat, request, &*beat});
}

// Every server locks new ids, then keys, the feed and the heartbeat, each in order, so no two
// deadlock.
void WriteBatch::Send() {
  KeepFirstOfEachGame(inserts_, [](auto& insert) { return absl::string_view(insert.record->id); });
  KeepFirstOfEachGame(changes_, [](auto pending) { return pending.change->key; });
  std::vector<absl::string_view> new_ids;
  for (const PendingInsert& insert : inserts_) {
    SendInsert(insert);
    new_ids.push_back(insert.record->id);
  }
  std::vector<GameKey> keys, ended_keys;
  for (const auto [change, applied] : changes_) keys.push_back(change->key);
  if (!keys.empty()) database_.LockGames(keys);
  SaveOffers();

  // Each statement holds only if its log has the judged length. The games are locked and their
  // entries go last, so either all of a change's statements hold or none does.
  std::vector<PendingChange> appends;
  for (const PendingChange pending : changes_) {
    if (pending.change->erases) {
      SendErase(pending);
      continue;
    }
    SendUpdateOfRow(*pending.change);
    appends.push_back(pending);
    if (pending.change->result) ended_keys.push_back(pending.change->key);
  }
  if (!appends.empty()) SendEntries(std::move(appends));
  if (!ended_keys.empty() || !new_ids.empty()) database_.AppendToFeed(ended_keys, new_ids);
  for (const auto& [heartbeat, request, beat] : beats_) heartbeat->Send(database_, request, *beat);
}

void WriteBatch::SendInsert(const PendingInsert& insert) {
  const GameRecord& record = *insert.record;
  ValueList values;
  AddValues(record, values);
  AddValues(FirstIndexedState(record), values);
  values.Add(kToBeNumbered);
  static const std::string sql =
      absl::StrCat("INSERT INTO tictactoe_games (", ColumnsOf<GameRecord>(), ", ",
                   ColumnsOf<IndexedState>(), ", feed_position) VALUES (", values.Placeholders(),
                   ") ON CONFLICT (game_id) DO NOTHING RETURNING game_key");
  database_.Query(sql, values.values(), [insert](const SqlRow& row) {
    *insert.game = StoredGame{row.Integer(0), insert.record};
  });

  // kToBeNumbered tells the new row from one that already had the id.
  const auto insert_beside_new_row = [&](const char* table, ValueList& row) {
    const std::string select = "SELECT game_key, " + row.Placeholders();
    const std::string id = row.Bind(record.id);
    database_.Execute(absl::StrCat("INSERT INTO ", table, " ", select, " FROM tictactoe_games",
                                   " WHERE feed_position = 0 AND game_id = ", id),
                      row.values());
  };
  for (int index = 0; index < record.rules.opening_length(); ++index) {
    ValueList row;
    row.Add(int64_t{index + 1});
    AddValues(Entry::Of(record.rules.OpeningMove(index), record.create_time), row);
    AddValues(OptionalTiming(), row);
    insert_beside_new_row("tictactoe_entries", row);
  }
  for (const auto& [name, value] : record.labels) {
    ValueList row;
    row.Add(EncodeText(name));
    row.Add(EncodeText(value));
    insert_beside_new_row("tictactoe_labels", row);
  }
}

void WriteBatch::SaveOffers() {
  bool any = false;
  for (const auto [change, applied] : changes_) {
    if (!change->offers) continue;
    any = true;
    ValueList values;
    AddValues(change->offers->after, values);
    AddValues(change->offers->judged, values);
    values.Add(change->key);
    values.Add(int64_t{change->judged_length});
    database_.Query(absl::StrCat("UPDATE tictactoe_games AS game SET offers = $1 WHERE offers = $2",
                                 " AND game_key = $3 AND ", kLogLengthSql, " = $4 RETURNING 1"),
                    values.values(), [applied = applied](const SqlRow&) { *applied = true; });
  }
  if (!any) return;
  // An acceptance must add no entry if another server has just declined the offer.
  database_.Await();
  std::erase_if(changes_,
                [](auto pending) { return pending.change->offers && !**pending.applied; });
}

void WriteBatch::SendErase(PendingChange erase) {
  const GameKey key = erase.change->key;
  const int64_t length = erase.change->judged_length;
  ValueList values;
  std::string sql = "DELETE FROM tictactoe_games AS game WHERE game_key = " + values.Bind(key);
  if (length != Change::kAnyLength)
    absl::StrAppend(&sql, " AND ", kLogLengthSql, " = ", values.Bind(length));
  database_.Query(sql + " RETURNING 1", values.values(),
                  [erase](const SqlRow&) { *erase.applied = true; });
  if (length > kMaxEntriesErasedAtOnce) {
    return database_.Execute(
        absl::StrCat(
            "INSERT INTO tictactoe_deleted SELECT game_key FROM (SELECT CAST($1 AS BIGINT)",
            " AS game_key) AS erased", kIfGone, " ON CONFLICT DO NOTHING"),
        {key});
  }
  database_.Execute(absl::StrCat("DELETE FROM tictactoe_labels", kIfGone), {key});
  // Another server may have erased the game once it was longer, and left that to a purge.
  database_.Execute(absl::StrCat("DELETE FROM tictactoe_entries", kIfGone, " AND number <= $2"),
                    {key, length});
}

void WriteBatch::SendUpdateOfRow(const Change& change) {
  const bool always = change.AlwaysSavesIndexedState();
  if (!always && (!change.indexed.deadline || change.deadline_is_later)) return;
  ValueList values;
  std::string columns = ColumnsOf<IndexedState>();
  AddValues(change.indexed, values);
  if (change.result) {
    absl::StrAppend(&columns, ", ", ColumnsOf<GameResult>(), ", feed_position");
    AddValues(*change.result, values);
    values.Add(kToBeNumbered);
  }
  std::string sql = UpdateGame(columns, values);
  sql += " WHERE game_key = " + values.Bind(change.key);
  absl::StrAppend(&sql, " AND ", kLogLengthSql, " = ", values.Bind(int64_t{change.judged_length}));
  // $2 is the new deadline. Without coalesce, PostgreSQL may scan a partial index that fits the
  // condition and that was nearly empty when it was analysed.
  if (!always) sql += " AND coalesce(deadline_bound_us > $2, TRUE)";
  database_.Execute(sql, values.values());
}

void WriteBatch::SendEntries(std::vector<PendingChange> appends) {
  std::vector<LogEnd> logs;
  ValueList rows;
  size_t entries = 0;
  bool has_timings = false;
  for (const auto [change, applied] : appends) {
    entries += change->entries.size();
    has_timings |= !change->timings.empty();
  }
  // Sending the nulls of games with no clock would slow bulk moves.
  const size_t width = has_timings ? kEntryColumns : kEntryColumnsWithoutTiming;
  rows.Reserve(entries * width);
  for (const auto [change, applied] : appends) {
    *applied = true;
    logs.push_back({change->key, change->judged_length});
    for (int64_t i = 0; i < std::ssize(change->entries); ++i) {
      rows.Add(change->key);
      rows.Add(change->judged_length + i + 1);
      AddValues(change->entries[i], rows);
      if (has_timings)
        AddValues(change->timings.empty() ? OptionalTiming() : change->timings[i], rows);
    }
  }
  database_.AppendEntries(logs, rows.values(), width,
                          [appends = std::move(appends)](const SqlRow& lost) {
                            *appends[lost.Integer(0)].applied = false;
                          });
}

void WriteBatch::Purge(GameKey key) {
  database_.Execute(
      absl::StrCat("DELETE FROM tictactoe_entries", kIfGone, " AND number > (SELECT max(number)",
                   " FROM tictactoe_entries WHERE game_key = $1) - CAST($2 AS BIGINT)"),
      {key, kEntriesPurgedAtOnce});
  for (const char* table : {"tictactoe_labels", "tictactoe_deleted"}) {
    database_.Execute(
        absl::StrCat(
            "DELETE FROM ", table, kIfGone,
            " AND (SELECT max(number) FROM tictactoe_entries WHERE game_key = $1) IS NULL"),
        {key});
  }
}

void WriteBatch::Finish() {
  for (const auto& [heartbeat, request, beat] : beats_) heartbeat->OnCommitted(*beat);
  if (!options_.on_commit) return;
  int size = 0;
  bool wrote = false;
  for (const auto& [record, game] : inserts_) {
    if (game->value()) size += 1 + record->rules.opening_length();
  }
  for (const auto [change, applied] : changes_) {
    wrote |= applied->value();
    if (applied->value()) size += static_cast<int>(change->entries.size());
  }
  if (wrote || size > 0) options_.on_commit(size, std::chrono::steady_clock::now() - start_);
}

}  // namespace tictactoe::service
