#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "service/store/sql/rule_columns.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kEntriesPurgedAtOnce = 4096;
// More than a commit needs, so that a nearly full disk doesn't make health flap.
constexpr size_t kProbeBytes = 256 << 10;

// "$1, $2, ..."
std::string Placeholders(size_t count) {
  std::string list = "$1";
  for (size_t i = 2; i <= count; ++i) absl::StrAppend(&list, ", $", i);
  return list;
}

void AddEntryRow(GameKey key, int64_t number, const PlayedMove& move, Batch& batch) {
  batch.entry_rows.insert(
      batch.entry_rows.end(),
      {key, number, move.takes_back ? kTakeBackKind : kMoveKind, static_cast<int64_t>(move.player),
       ToSql(move.row), ToSql(move.col), SqlTime(move.time)});
}

void AddEntryRow(GameKey key, int64_t number, const Ending& ending, Batch& batch) {
  batch.entry_rows.insert(batch.entry_rows.end(), {key, number, NameOf(ending.reason, kEndingKinds),
                                                   static_cast<int64_t>(ending.loser), SqlValue(),
                                                   SqlValue(), SqlTime(ending.time)});
}

void DeleteRows(Database& database, const char* table, GameKey key) {
  database.Execute(absl::StrCat("DELETE FROM ", table, " WHERE game_key = $1"), {key});
}

void LeaveForPurge(Database& database, GameKey key) {
  database.Execute("INSERT INTO tictactoe_deleted (game_key) VALUES ($1) ON CONFLICT DO NOTHING",
                   {key});
}

class Insert final : public JobWithResult<std::optional<GameKey>> {
 public:
  Insert(std::shared_ptr<const GameRecord> record, Callback<std::optional<GameKey>> done)
      : JobWithResult(
            Priority::kCold,
            64 + 16 * static_cast<int>(record->labels.size()) + record->rules.opening_length(),
            std::move(done)),
        record_(std::move(record)) {
    lock_order = {record_->id, 0};
  }

  void Prepare(Batch& batch) override {
    const auto seat_hash = [&](int index) {
      return record_->seat_hashes.empty() ? SqlValue() : SqlValue(record_->seat_hashes[index]);
    };
    const IndexedState indexed = FirstIndexedState(*record_);
    ValueList values = {record_->id,
                        FormatFor(*record_),
                        seat_hash(0),
                        seat_hash(1),
                        SqlTime(record_->create_time),
                        NameOf(indexed.state, kStateNames),
                        SqlTime(indexed.deadline),
                        SqlTime(indexed.last_activity)};
    ForEachRuleColumn(record_->rules,
                      [&](const char*, const auto& field) { values.Add(ToSql(field)); });
    static const std::string insert = absl::StrCat(
        "INSERT INTO tictactoe_games (game_id, format, seat_hash_1, seat_hash_2, create_time_us,"
        " state, deadline_bound_us, activity_bound_us, ",
        RuleColumnNames(), ") VALUES (", Placeholders(values.values().size()),
        ") ON CONFLICT (game_id) DO NOTHING RETURNING game_key");
    result_ = std::nullopt;
    batch.database.Query(insert, values.values(),
                         [this](const SqlRow& row) { result_ = row.Integer(0); });
  }

  void Run(Batch& batch) override {
    if (!result_->has_value()) return;
    ++batch.games_created;
    for (int index = 0; index < record_->rules.opening_length(); ++index) {
      AddEntryRow(**result_, index + 1,
                  PlayedMove::Of(record_->rules.OpeningMove(index), record_->create_time), batch);
    }
    for (const auto& [name, value] : record_->labels) {
      batch.database.Execute(
          "INSERT INTO tictactoe_labels (game_key, name, value) VALUES ($1, $2, $3)",
          {**result_, EncodeText(name), EncodeText(value)});
    }
  }

 private:
  const std::shared_ptr<const GameRecord> record_;
};

class Commit final : public JobWithResult<bool> {
 public:
  Commit(Change change, Priority urgency, Callback<bool> done)
      : JobWithResult(urgency,
                      change.erases ? kMaxEntriesErasedAtOnce / 2 : 4 + change.entries.length(),
                      std::move(done)),
        change_(std::move(change)) {
    lock_order = {"", change_.key};
  }

  void Prepare(Batch& batch) override { batch.keys.push_back(change_.key); }

  void Run(Batch& batch) override {
    auto head = batch.heads.extract(change_.key);  // A second change to the game has lost the race.
    result_ = head && head.mapped().length == change_.judged_length;
    if (!*result_) return;
    batch.changed_ids.push_back(std::move(head.mapped().id));
    if (change_.erases) return Erase(batch.database);
    int number = change_.judged_length;
    for (const PlayedMove& move : change_.entries.moves)
      AddEntryRow(change_.key, ++number, move, batch);
    if (const std::optional<Ending>& ending = change_.entries.ending) {
      AddEntryRow(change_.key, ++number, *ending, batch);
      SaveDetails(*ending, batch.database);
    }
    if (const int64_t format = FormatFor(change_.entries); format > head.mapped().format) {
      batch.database.Execute("UPDATE tictactoe_games SET format = $1 WHERE game_key = $2",
                             {format, change_.key});
    }
    if (!change_.MustSaveIndexedState(head.mapped().deadline_bound)) return;
    const auto& [state, deadline, last_activity] = change_.indexed;
    batch.database.Execute(
        "UPDATE tictactoe_games SET state = $1, deadline_bound_us = $2, activity_bound_us = $3 "
        "WHERE game_key = $4",
        {NameOf(state, kStateNames), SqlTime(deadline), SqlTime(last_activity), change_.key});
  }

 private:
  // They are in the game's row, since columns of their own would enlarge every entry.
  void SaveDetails(const Ending& ending, Database& database) const {
    const std::optional<Move>& move = ending.illegal_move;
    if (ending.note.empty() && !move) return;
    database.Execute(
        "UPDATE tictactoe_games SET note = $1, illegal_row = $2, illegal_col = $3 WHERE game_key = "
        "$4",
        {EncodeText(ending.note), move && !move->drop ? ToSql(move->cell.row) : SqlValue(),
         move ? ToSql(move->cell.col) : SqlValue(), change_.key});
  }

  void Erase(Database& database) const {
    DeleteRows(database, "tictactoe_games", change_.key);
    DeleteRows(database, "tictactoe_labels", change_.key);
    if (change_.judged_length > kMaxEntriesErasedAtOnce)
      return LeaveForPurge(database, change_.key);
    DeleteRows(database, "tictactoe_entries", change_.key);
  }

  const Change change_;
};

class EraseDamaged final : public JobWithResult<bool> {
 public:
  EraseDamaged(std::string id, Callback<bool> done)
      : JobWithResult(Priority::kCold, /*job_cost=*/64, std::move(done)), id_(std::move(id)) {
    lock_order = {id_, 0};
  }

  void Prepare(Batch& batch) override {
    key_.reset();
    // SQLite's column can hold text, which it takes for greater than any number.
    batch.database.Query(
        "DELETE FROM tictactoe_games WHERE game_id = $1 AND CAST(format AS BIGINT) <= $2 RETURNING "
        "game_key",
        {id_, kLatestFormat}, [this](const SqlRow& row) { key_ = row.Integer(0); });
  }

  void Run(Batch& batch) override {
    result_ = key_.has_value();
    if (!key_) return;
    LeaveForPurge(batch.database, *key_);
    batch.changed_ids.push_back(id_);
  }

 private:
  const std::string id_;
  std::optional<GameKey> key_;
};

class Purge final : public JobWithResult<std::optional<GameKey>> {
 public:
  Purge(GameKey from, Callback<std::optional<GameKey>> done)
      : JobWithResult(Priority::kBackground, Batch::kMaxCost, std::move(done)), from_(from) {}

  void Prepare(Batch& batch) override {
    result_ = std::nullopt;
    // Whatever has been restored over the tables, a game that has a row keeps its entries.
    batch.database.Query(
        "SELECT game_key, (SELECT max(number) FROM tictactoe_entries WHERE game_key = "
        "deleted.game_key)"
        " FROM tictactoe_deleted AS deleted WHERE game_key >= $1 AND (SELECT 1 FROM tictactoe_games"
        " WHERE game_key = deleted.game_key) IS NULL ORDER BY game_key LIMIT 1",
        {from_}, [this](const SqlRow& row) {
          result_ = row.Integer(0);
          last_entry_ = row.IsNull(1) ? std::nullopt : std::optional(row.Integer(1));
        });
  }

  void Run(Batch& batch) override {
    if (!result_->has_value()) return;
    const GameKey key = **result_;
    if (last_entry_) {
      return batch.database.Execute(
          "DELETE FROM tictactoe_entries WHERE game_key = $1 AND number > $2",
          {key, std::max(*last_entry_, INT64_MIN + kEntriesPurgedAtOnce) - kEntriesPurgedAtOnce});
    }
    DeleteRows(batch.database, "tictactoe_labels", key);
    DeleteRows(batch.database, "tictactoe_deleted", key);
  }

  void Answer() override {
    // Rows on a damaged page can't be deleted, so the purge goes on with the next game.
    if (absl::IsDataLoss(outcome)) {
      outcome = absl::OkStatus();
      if (result_->has_value()) ++**result_;
    }
    JobWithResult::Answer();
  }

 private:
  const GameKey from_;
  std::optional<int64_t> last_entry_;
};

}  // namespace

std::unique_ptr<Job> InsertJob(std::shared_ptr<const GameRecord> record,
                               Callback<std::optional<GameKey>> done) {
  return std::make_unique<Insert>(std::move(record), std::move(done));
}

std::unique_ptr<Job> CommitJob(Change change, Priority priority, Callback<bool> done) {
  return std::make_unique<Commit>(std::move(change), priority, std::move(done));
}

std::unique_ptr<Job> EraseDamagedJob(std::string id, Callback<bool> done) {
  return std::make_unique<EraseDamaged>(std::move(id), std::move(done));
}

std::unique_ptr<Job> PurgeJob(GameKey from, Callback<std::optional<GameKey>> done) {
  return std::make_unique<Purge>(from, std::move(done));
}

absl::Status ProbeWriting(Database& database, bool needs_room) {
  database.Begin(Database::Access::kWrite);
  // These delete nothing, but need the locks and the privileges of a write.
  for (const char* table :
       {"tictactoe_games", "tictactoe_entries", "tictactoe_labels", "tictactoe_deleted"}) {
    database.Execute(absl::StrCat("DELETE FROM ", table, " WHERE 1 = 0"));
  }
  if (!needs_room) return database.End();

  std::minstd_rand random;  // The database would compress anything regular.
  std::string filler(kProbeBytes, ' ');
  for (char& letter : filler) letter = static_cast<char>('0' + random() % 64);
  database.Execute("INSERT INTO tictactoe_probe (filler) VALUES ($1)", {filler});
  if (absl::Status status = database.End(); !status.ok()) return status;
  database.Begin(Database::Access::kWrite);
  database.Execute("DELETE FROM tictactoe_probe");
  return database.End();
}

}  // namespace tictactoe::service
