#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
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

// A feed position that is in no index, and that is replaced as the transaction ends.
constexpr SqlValue kToBePlaced = int64_t{0};

constexpr char kIndexedColumns[] = "state, deadline_bound_us, activity_bound_us";

void AddIndexedState(const IndexedState& indexed, ValueList& values) {
  values.Add(NameOf(indexed.state, kStateNames));
  values.Add(SqlTime(indexed.deadline));
  values.Add(SqlTime(indexed.last_activity));
}

bool MayLowerDeadline(const Change& change) {
  return change.indexed.deadline && !change.deadline_is_later;
}

int CostOf(const Change& change) {
  if (change.erases) return kMaxEntriesErasedAtOnce / 2;
  const bool updates_row = change.entries.empty() || change.result;
  return (updates_row ? 64 : MayLowerDeadline(change) ? 16 : 4) + change.entries.length();
}

constexpr char kGameIsGone[] = "NOT EXISTS (SELECT 1 FROM tictactoe_games WHERE game_key = $1)";

void DeleteRowsIfGone(Database& database, const char* table, GameKey key) {
  database.Execute(absl::StrCat("DELETE FROM ", table, " WHERE game_key = $1 AND ", kGameIsGone),
                   {key});
}

void LeaveForPurgeIfGone(Database& database, GameKey key) {
  database.Execute(
      absl::StrCat("INSERT INTO tictactoe_deleted (game_key) SELECT CAST($1 AS BIGINT) WHERE ",
                   kGameIsGone, " ON CONFLICT DO NOTHING"),
      {key});
}

class Insert final : public JobWithResult<std::optional<GameKey>> {
 public:
  Insert(std::shared_ptr<const GameRecord> record, Callback<std::optional<GameKey>> done)
      : JobWithResult(
            Priority::kCold,
            64 + 16 * static_cast<int>(record->labels.size()) + 8 * record->rules.opening_length(),
            std::move(done)),
        record_(std::move(record)) {
    lock_order = {record_->id, 0};
  }

  void Prepare(Batch& batch) override {
    const auto& [id, rules, labels, seats, create_time] = *record_;
    result_ = std::nullopt;
    if (!batch.new_ids.empty() && batch.new_ids.back() == id) return;
    batch.new_ids.push_back(id);
    ValueList values;
    AddRecord(*record_, values);
    AddIndexedState(FirstIndexedState(*record_), values);
    // Its position is kToBePlaced, which also tells the new row from one that already had the id.
    static const std::string insert =
        absl::StrCat("INSERT INTO tictactoe_games (", RecordColumns(), ", ", kIndexedColumns,
                     ", feed_position, placed_late) VALUES (", values.Placeholders(),
                     ", 0, 0) ON CONFLICT (game_id) DO NOTHING RETURNING game_key");
    constexpr char kFromNewRow[] = " FROM tictactoe_games WHERE game_id = $1 AND feed_position = 0";
    batch.database.Query(insert, values.values(), [this, &batch](const SqlRow& row) {
      result_ = row.Integer(0);
      batch.rows_created += 1 + record_->rules.opening_length();
    });
    for (int index = 0; index < rules.opening_length(); ++index) {
      const Move move = rules.OpeningMove(index);
      batch.database.Execute(
          absl::StrCat(
              "INSERT INTO tictactoe_entries SELECT game_key, $2, $3, $4, $5, $6, create_time_us",
              kFromNewRow),
          {id, int64_t{index + 1}, kMoveKind, static_cast<int64_t>(move.player),
           int64_t{move.cell.row}, int64_t{move.cell.col}});
    }
    for (const auto& [name, value] : labels) {
      batch.database.Execute(
          absl::StrCat("INSERT INTO tictactoe_labels SELECT game_key, $2, $3", kFromNewRow),
          {id, EncodeText(name), EncodeText(value)});
    }
  }

 private:
  const std::shared_ptr<const GameRecord> record_;
};

// Each of its statements holds only if the log has the judged length. The game is locked, and the
// batch appends its entries last, so either all hold or none does.
class Commit final : public JobWithResult<bool> {
 public:
  Commit(Change change, Priority urgency, Callback<bool> done)
      : JobWithResult(urgency, CostOf(change), std::move(done)), change_(std::move(change)) {
    lock_order = {"", change_.key};
  }

  void Prepare(Batch& batch) override {
    // A second change to the game has lost the race.
    result_ = batch.keys_to_lock.empty() || batch.keys_to_lock.back() != change_.key;
    if (*result_) batch.keys_to_lock.push_back(change_.key);
  }

  void Run(Batch& batch) override {
    if (!*result_) return;
    if (change_.erases) return Erase(batch.database);
    const auto& [moves, ending] = change_.entries;
    batch.logs.push_back({change_.key, change_.judged_length});
    batch.holds.push_back(&*result_);
    int number = change_.judged_length;
    for (const PlayedMove& move : moves) AddEntryRow(change_.key, ++number, move, batch);
    if (ending) AddEntryRow(change_.key, ++number, *ending, batch);

    // It is in the game's row, as an ending's note is, since more columns would enlarge every
    // entry.
    if (const std::optional<Move> move = ending ? ending->illegal_move : std::nullopt) {
      Update(batch, "illegal_row, illegal_col",
             {move->drop ? SqlValue() : int64_t{move->cell.row}, int64_t{move->cell.col}});
    }
    if (const int64_t format = FormatFor(change_.entries); format > 1)
      Update(batch, "format", {format}, "format < $1");
    if (change_.result) SaveResult(batch);
    if (!change_.result || change_.entries.empty()) SaveIndexedState(batch);
  }

 private:
  // Sets the columns of the game's row to the values, if it also meets the condition, in which $1
  // is the first value.
  void Update(Batch& batch, absl::string_view columns, SqlValues values,
              absl::string_view condition = "TRUE") const {
    std::vector<std::string> assignments = absl::StrSplit(columns, ", ");
    ValueList all;
    for (size_t i = 0; i < values.size(); ++i) {
      absl::StrAppend(&assignments[i], " = $", i + 1);
      all.Add(values[i]);
    }
    const std::string sql =
        absl::StrCat("UPDATE tictactoe_games AS game SET ", absl::StrJoin(assignments, ", "),
                     " WHERE game_key = $", values.size() + 1, " AND ", condition, " AND ", kLength,
                     " = $", values.size() + 2);
    all.Add(change_.key);
    all.Add(int64_t{change_.judged_length});
    batch.database.Execute(sql, all.values());
  }

  void SaveResult(Batch& batch) const {
    ValueList values;
    AddIndexedState(change_.indexed, values);
    AddResult(*change_.result, change_.indexed.last_activity, values);
    values.Add(int64_t{change_.entries.empty()});
    values.Add(kToBePlaced);
    Update(batch,
           absl::StrCat(kIndexedColumns, ", ", kResultColumns, ", placed_late, feed_position"),
           values.values(), "end_reason IS NULL");
    batch.feed_keys.push_back(change_.key);
  }

  // Without coalesce, PostgreSQL may scan a partial index that fits the condition and that was
  // nearly empty when it was analysed.
  void SaveIndexedState(Batch& batch) const {
    const bool always = change_.AlwaysSavesIndexedState();
    if (!always && !MayLowerDeadline(change_)) return;
    ValueList values;
    AddIndexedState(change_.indexed, values);
    Update(batch, kIndexedColumns, values.values(),
           always ? "TRUE" : "coalesce(deadline_bound_us, $2) > $2");
    if (!always) return;
    Update(batch, "feed_position", {kToBePlaced}, "coalesce(feed_position, -1) = -1");
    batch.feed_keys.push_back(change_.key);
  }

  void Erase(Database& database) {
    result_ = false;
    database.Query(absl::StrCat("DELETE FROM tictactoe_games AS game WHERE game_key = $1 AND ",
                                kLength, " = $2 RETURNING 1"),
                   {change_.key, int64_t{change_.judged_length}},
                   [this](const SqlRow&) { result_ = true; });
    DeleteRowsIfGone(database, "tictactoe_labels", change_.key);
    if (change_.judged_length > kMaxEntriesErasedAtOnce)
      return LeaveForPurgeIfGone(database, change_.key);
    // Another server may have erased it once it was longer, and left that to a purge.
    database.Execute(
        absl::StrCat("DELETE FROM tictactoe_entries WHERE game_key = $1 AND number <= $2 AND ",
                     kGameIsGone),
        {change_.key, int64_t{change_.judged_length}});
  }

  const Change change_;
};

class EraseDamaged final : public JobWithResult<bool> {
 public:
  EraseDamaged(std::string id, Callback<bool> done)
      : JobWithResult(Priority::kCold, /*job_cost=*/64, std::move(done)), id_(std::move(id)) {}

  void Prepare(Batch& batch) override {
    result_ = false;
    key_.reset();
    batch.awaits_rows = true;
    // SQLite's column can hold text, which it takes for greater than any number.
    batch.database.Query(
        "SELECT game_key FROM tictactoe_games WHERE game_id = $1 AND CAST(format AS BIGINT) <= $2",
        {id_, kLatestFormat}, [this](const SqlRow& row) { key_ = row.Integer(0); });
  }

  void Run(Batch& batch) override {
    if (!key_) return;
    batch.database.LockGames({*key_});
    batch.database.Query("DELETE FROM tictactoe_games WHERE game_key = $1 RETURNING 1", {*key_},
                         [this](const SqlRow&) { result_ = true; });
    LeaveForPurgeIfGone(batch.database, *key_);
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
    batch.awaits_rows = true;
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
    DeleteRowsIfGone(batch.database, "tictactoe_labels", key);
    DeleteRowsIfGone(batch.database, "tictactoe_deleted", key);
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
