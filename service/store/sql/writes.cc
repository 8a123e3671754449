#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "service/store/sql/game_columns.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kEntriesPurgedAtOnce = 4096;
// More than a commit needs, so that a nearly full disk doesn't make health flap.
constexpr size_t kProbeBytes = 256 << 10;

void AddEntryRow(GameKey key, int64_t number, const PlayedMove& move, Batch& batch) {
  batch.entry_rows.insert(
      batch.entry_rows.end(),
      {key, number, move.takes_back ? kTakeBackKind : kMoveKind, static_cast<int64_t>(move.player),
       int64_t{move.row}, int64_t{move.col}, SqlTime(move.time)});
}

void AddEntryRow(GameKey key, int64_t number, const Ending& ending, Batch& batch) {
  batch.entry_rows.insert(
      batch.entry_rows.end(),
      {key, number, NameOf(ending.reason, kEndReasonNames), static_cast<int64_t>(ending.loser),
       SqlValue(), SqlValue(), SqlTime(ending.time)});
}

constexpr char kIndexedColumns[] = "state, deadline_bound_us, activity_bound_us";

void AddIndexedState(const IndexedState& indexed, ValueList& values) {
  values.Add(NameOf(indexed.state, kStateNames));
  values.Add(SqlTime(indexed.deadline));
  values.Add(SqlTime(indexed.last_activity));
}

// Sets the columns of a game's row to the values.
void Update(Database& database, GameKey key, absl::string_view columns, ValueList& values) {
  const std::string sql =
      absl::StrCat("UPDATE tictactoe_games SET (", columns, ") = (", values.Placeholders(),
                   ") WHERE game_key = $", values.values().size() + 1);
  values.Add(key);
  database.Execute(sql, values.values());
}

int CostOf(const Change& change) {
  if (change.erases) return kMaxEntriesErasedAtOnce / 2;
  const bool updates_row = change.entries.empty() || change.result;
  return (updates_row ? 64 : 4) + change.entries.length();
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
    const IndexedState indexed = FirstIndexedState(*record_);
    ValueList values;
    AddRecord(*record_, values);
    AddIndexedState(indexed, values);
    // Position 0 is in no index, and is replaced as the transaction ends.
    static const std::string insert =
        absl::StrCat("INSERT INTO tictactoe_games (", RecordColumns(), ", ", kIndexedColumns,
                     ", feed_position, placed_late) VALUES (", values.Placeholders(),
                     ", 0, 0) ON CONFLICT (game_id) DO NOTHING RETURNING game_key");
    result_ = std::nullopt;
    batch.database.Query(insert, values.values(),
                         [this](const SqlRow& row) { result_ = row.Integer(0); });
  }

  void Run(Batch& batch) override {
    if (!result_->has_value()) return;
    ++batch.games_created;
    batch.feed_keys.push_back(**result_);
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
      : JobWithResult(urgency, CostOf(change), std::move(done)), change_(std::move(change)) {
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
      if (ending->illegal_move) SaveIllegalMove(*ending->illegal_move, batch.database);
    }
    if (const int64_t format = FormatFor(change_.entries); format > head.mapped().format) {
      batch.database.Execute("UPDATE tictactoe_games SET format = $1 WHERE game_key = $2",
                             {format, change_.key});
    }
    if (change_.result && !head.mapped().has_result) return SaveResult(batch);
    if (!change_.MustSaveIndexedState(head.mapped().deadline_bound)) return;
    ValueList values;
    AddIndexedState(change_.indexed, values);
    Update(batch.database, change_.key, kIndexedColumns, values);
    if (!head.mapped().has_position) batch.feed_keys.push_back(change_.key);
  }

 private:
  void SaveResult(Batch& batch) const {
    ValueList values;
    AddIndexedState(change_.indexed, values);
    AddResult(*change_.result, change_.indexed.last_activity, values);
    values.Add(int64_t{change_.entries.empty()});
    Update(batch.database, change_.key,
           absl::StrCat(kIndexedColumns, ", ", kResultColumns, ", placed_late"), values);
    batch.feed_keys.push_back(change_.key);
  }

  // It is in the game's row, as an ending's note is, since more columns would enlarge every entry.
  void SaveIllegalMove(Move move, Database& database) const {
    database.Execute(
        "UPDATE tictactoe_games SET illegal_row = $1, illegal_col = $2 WHERE game_key = $3",
        {move.drop ? SqlValue() : int64_t{move.cell.row}, int64_t{move.cell.col}, change_.key});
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
  for (const char* table : {"tictactoe_games", "tictactoe_entries", "tictactoe_labels",
                            "tictactoe_deleted", "tictactoe_feed"}) {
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
