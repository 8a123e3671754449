#include "service/store/sqlite/sqlite_database.h"

#include <sqlite3.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "service/base/status_macros.h"
#include "service/store/sql/columns.h"
#include "service/store/sqlite/gathered_writes.h"

namespace tictactoe::service {
namespace {

// For a user's own sqlite3 shell, which may hold the write lock for a moment.
constexpr int kBusyTimeoutMs = 2000;

class SqliteRow final : public SqlRow {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  bool IsNull(int column) const override {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
  }
  int64_t Integer(int column) const override { return sqlite3_column_int64(statement_, column); }
  absl::string_view Text(int column) const override {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
    return {text, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
  }

 private:
  sqlite3_stmt* statement_;
};

int Bind(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (const auto* integer = std::get_if<int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *integer);
  }
  if (const auto* text = std::get_if<absl::string_view>(&value)) {
    return sqlite3_bind_text(statement, index, text->empty() ? "" : text->data(),
                             static_cast<int>(text->size()), SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, index);
}

}  // namespace

SqliteDatabase::SqliteDatabase(std::shared_ptr<SqliteFile> file) : file_(std::move(file)) {
  // Counting its memory makes SQLite take one global lock for each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* connection = nullptr;
  const int result =
      sqlite3_open_v2(file_->path().c_str(), &connection,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, GatheredWrites::Vfs());
  connection_.reset(connection, sqlite3_close);
  Check(result);
  sqlite3_busy_timeout(connection, kBusyTimeoutMs);
}

SqliteDatabase::~SqliteDatabase() {
  if (serving_) RenewCookie();  // Sets the file apart from any copy of the log that it had.
  if (file_->WasOverwritten()) SetCheckpointOnClose(false);  // That would corrupt the copy.
}

void SqliteDatabase::SetCheckpointOnClose(bool checkpoint) {
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !checkpoint, nullptr);
}

absl::Status SqliteDatabase::StartServing() {
  const uint32_t cookie = ReadCookie();  // The first read makes the log.
  RETURN_IF_ERROR(End());
  file_->Guard(cookie);
  serving_ = true;
  SetCheckpointOnClose(true);
  RenewCookie();  // Sets the file apart from any copy that was made while no server ran.
  return absl::OkStatus();
}

void SqliteDatabase::Begin(Access access) {
  if (access == Access::kRead) return Execute("BEGIN");
  // Writing to our log beside somebody else's file would corrupt that.
  status_.Update(file_->CheckUnchanged());
  Execute("BEGIN IMMEDIATE");
  if (serving_) AdvanceCookie();
}

void SqliteDatabase::AdvanceCookie() {
  const uint32_t cookie = ReadCookie();
  if (!status_.ok()) return;
  if (const std::optional<uint32_t> next = file_->NextCookie(cookie)) {
    const std::string pragma = absl::StrCat("PRAGMA schema_version = ", *next);
    Check(sqlite3_exec(connection_.get(), pragma.c_str(), nullptr, nullptr, nullptr));
  }
}

void SqliteDatabase::RenewCookie() {
  Checkpoint();
  for (int commits = 0; commits < 2; ++commits) {
    Begin(Access::kWrite);
    if (!End().ok()) return;
  }
  Checkpoint();
}

absl::Status SqliteDatabase::End() {
  const auto in_transaction = [&] { return sqlite3_get_autocommit(connection_.get()) == 0; };
  if (in_transaction()) {
    const GatheredWrites gathered_writes;
    Execute("COMMIT");
    if (gathered_writes.holds_bytes())
      status_.Update(absl::InternalError("SQLite didn't sync a commit"));
  }
  if (in_transaction()) sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  if (absl::Status changed = file_->CheckUnchanged(); !changed.ok()) status_ = changed;
  return std::exchange(status_, absl::OkStatus());
}

void SqliteDatabase::Tidy() {
  // Otherwise the log would shrink only after two more commits. And a query may have kept the file
  // from getting a new cookie as the server started.
  if (file_->log_size() > kMaxLogBytes || file_->HasStartingCookie()) Checkpoint();
}

void SqliteDatabase::Checkpoint() {
  if (!file_->CheckUnchanged().ok()) return;
  sqlite3_busy_timeout(connection_.get(), 0);  // A user's query may stay open for hours.
  sqlite3_wal_checkpoint_v2(connection_.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr,
                            nullptr);
  sqlite3_busy_timeout(connection_.get(), kBusyTimeoutMs);
}

void SqliteDatabase::Query(const std::string& sql, SqlValues values, RowReader read) {
  Run(Prepared(sql), values, read);
}

void SqliteDatabase::QueryLogs(const std::string& select, absl::Span<const LogEnd> logs,
                               RowReader read) {
  sqlite3_stmt* statement = Prepared(select);
  for (int64_t index = 0; const auto [key, length] : logs)
    Run(statement, {key, int64_t{length}, index++}, read);
}

void SqliteDatabase::AppendEntries(absl::Span<const LogEnd> logs, SqlValues rows, size_t width,
                                   RowReader lost) {
  std::vector<SqlValue> kept;
  QueryLogs(SelectIfChanged(), logs, [&](const SqlRow& row) {
    std::vector<SqlValue> others;
    for (; !rows.empty(); rows.remove_prefix(width)) {
      if (rows[0] != SqlValue(logs[row.Integer(0)].key))
        others.insert(others.end(), rows.begin(), rows.begin() + width);
    }
    rows = kept = std::move(others);
    lost(row);
  });
  InsertEntries(rows, width);
}

void SqliteDatabase::InsertEntries(SqlValues rows, size_t width) {
  std::string tuple = "(?";
  for (size_t column = 1; column < kEntryColumns; ++column)
    tuple += column < width ? ", ?" : ", NULL";
  tuple += ")";
  // One statement for many rows keeps its place in the table from one row to the next.
  // OR FAIL spares it a journal of its own: any error undoes the whole transaction anyway.
  for (const size_t count : {32, 1}) {
    const size_t size = count * width;
    if (rows.size() < size) continue;
    const std::vector<absl::string_view> tuples(count, tuple);
    sqlite3_stmt* statement =
        Prepared("INSERT OR FAIL INTO tictactoe_entries VALUES " + absl::StrJoin(tuples, ", "));
    for (; rows.size() >= size; rows.remove_prefix(size)) Run(statement, rows.first(size), nullptr);
  }
}

void SqliteDatabase::AppendToFeed(absl::Span<const GameKey> keys,
                                  absl::Span<const absl::string_view> ids) {
  FeedSequence last = 0;
  Query(
      "UPDATE tictactoe_feed SET last_position = max(last_position, $1) + $2 RETURNING "
      "last_position - $2",
      {LowestNewSequence(), std::ssize(keys) + std::ssize(ids)},
      [&](const SqlRow& row) { last = row.Integer(0); });
  const std::string place =
      "UPDATE tictactoe_games SET feed_position = $1 WHERE feed_position = 0 AND ";
  sqlite3_stmt* by_key = Prepared(place + "game_key = $2");
  sqlite3_stmt* by_id = Prepared(place + "game_id = $2");
  for (const GameKey key : keys) Run(by_key, {++last, key}, nullptr);
  for (const absl::string_view id : ids) Run(by_id, {++last, id}, nullptr);
}

sqlite3_stmt* SqliteDatabase::Prepared(const std::string& sql) {
  auto& cached = statements_[sql];
  if (!cached && status_.ok()) {
    // SQLite would number $2 by where it first stands, and ?2 by its digit.
    const std::string numbered = absl::StrReplaceAll(sql, {{"$", "?"}});
    sqlite3_stmt* statement = nullptr;
    Check(sqlite3_prepare_v2(connection_.get(), numbered.c_str(), -1, &statement, nullptr));
    cached.reset(statement, sqlite3_finalize);
  }
  return cached.get();
}

void SqliteDatabase::Run(sqlite3_stmt* statement, SqlValues values, const RowReader& read) {
  values = values.subspan(0, sqlite3_bind_parameter_count(statement));  // QueryLogs offers more.
  for (int i = 0; i < std::ssize(values) && status_.ok(); ++i)
    Check(Bind(statement, i + 1, values[i]));
  if (!status_.ok()) return;
  int result = SQLITE_OK;
  while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
    if (read) read(SqliteRow(statement));
  }
  if (result != SQLITE_DONE) Check(result);
  sqlite3_reset(statement);
}

void SqliteDatabase::Check(int result) {
  if (result == SQLITE_OK) return;
  const bool blames_rows = result == SQLITE_CORRUPT || result == SQLITE_CONSTRAINT;
  status_.Update({blames_rows ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable,
                  sqlite3_errmsg(connection_.get())});
}

}  // namespace tictactoe::service
