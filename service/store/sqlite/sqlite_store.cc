#include "service/store/open_store.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "service/base/status_macros.h"
#include "service/store/sql/migration.h"
#include "service/store/sql/sql_store.h"
#include "service/store/sqlite/sqlite_database.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kApplicationId = 0x54545447;  // "TTTG"
constexpr Dialect kSqliteDialect{
    .generated_key = "INTEGER PRIMARY KEY AUTOINCREMENT",
    .keyed_table = "WITHOUT ROWID",
    .mark_as_ours = "PRAGMA application_id = 0x54545447",
    .set_version = "PRAGMA user_version = ",
    .columns_of = "SELECT name FROM pragma_table_info($1)",
    .last_key = "SELECT seq FROM sqlite_sequence WHERE name = 'tictactoe_games'",
    .set_last_key =
        "REPLACE INTO sqlite_sequence (rowid, name, seq) SELECT max(rowid), 'tictactoe_games', $1"
        " FROM sqlite_sequence WHERE name = 'tictactoe_games'",
    .own_keys = ""};

absl::Status NotOurs() { return absl::FailedPreconditionError("it is not a tictactoe database"); }

absl::StatusOr<std::shared_ptr<SqliteFile>> LockFile(const std::string& path) {
  // SQLite gives some relative names, such as :memory:, a meaning of its own.
  auto file = SqliteFile::Lock(path.starts_with('/') ? path : "./" + path);
  // SQLite would take a file of one byte for an empty one, and overwrite it.
  if (file.ok() && (*file)->size() == 1) return NotOurs();
  return file;
}

// Gives the schema's version, and readies the connection to write. The file stays as it is.
absl::StatusOr<int64_t> Recognise(SqliteDatabase& database, const SqliteFile& file) {
  // A refused file must stay as it is, even if it came with a log.
  database.SetCheckpointOnClose(file.log_size() == 0);
  const int64_t application_id = database.ReadInteger("PRAGMA application_id");
  const int64_t version = database.ReadInteger("PRAGMA user_version");
  const int64_t tables = database.ReadInteger("SELECT count(*) FROM sqlite_schema");
  RETURN_IF_ERROR(database.End());
  const bool blank = application_id == 0 && version == 0 && tables == 0;
  if (!blank && application_id != kApplicationId) return NotOurs();
  RETURN_IF_ERROR(CheckSchemaVersion(version));

  // In WAL mode, anything less loses acknowledged moves in a power cut.
  database.Execute("PRAGMA synchronous = FULL");
  // A move rewrites a whole page, and smaller ones than this only deepen the tree.
  if (blank) database.Execute("PRAGMA page_size = 2048");
  return version;
}

absl::Status CreateOrMigrate(SqliteDatabase& database, const SqliteFile& file) {
  ASSIGN_OR_RETURN(const int64_t version, Recognise(database, file));
  const auto begin = [&] {
    database.Begin(Database::Access::kWrite);
    return version;
  };
  if (version < LatestSchemaVersion()) RETURN_IF_ERROR(Migrate(database, kSqliteDialect, begin));
  database.Execute("PRAGMA journal_mode = WAL");
  // Each live game keeps rewriting one page. Those pages should stay in the cache (64 MiB), and
  // be copied from the log to the file (at 40 MB) far less often than they are written.
  database.Execute("PRAGMA cache_size = -65536");
  database.Execute("PRAGMA wal_autocheckpoint = 10000");
  database.Execute(absl::StrCat("PRAGMA journal_size_limit = ", SqliteDatabase::kMaxLogBytes));
  return database.End();
}

}  // namespace

OpenedStore OpenSqliteStore(const std::string& path, const StoreOptions& options) {
  ASSIGN_OR_RETURN(const std::shared_ptr<SqliteFile> file, LockFile(path));
  auto writer = std::make_unique<SqliteDatabase>(file);
  RETURN_IF_ERROR(CreateOrMigrate(*writer, *file));
  RETURN_IF_ERROR(writer->StartServing());
  auto reader = std::make_unique<SqliteDatabase>(file);
  // Standings read rows from all over a table, whose upper pages should stay in the cache (16 MiB).
  reader->Execute("PRAGMA cache_size = -16384");
  return NewSqlStore(std::move(writer), std::move(reader), nullptr, options);
}

absl::StatusOr<LockedDatabase> LockSqlite(const std::string& path, Database::Access access) {
  if (std::error_code error;
      access == Database::Access::kRead && !std::filesystem::exists(path, error))
    return absl::NotFoundError(error ? error.message() : "there is no such file");
  ASSIGN_OR_RETURN(const std::shared_ptr<SqliteFile> file, LockFile(path));
  auto database = std::make_unique<SqliteDatabase>(file);
  ASSIGN_OR_RETURN(const int64_t version, Recognise(*database, *file));
  database->Begin(access);
  return LockedDatabase{std::move(database), version, kSqliteDialect};
}

}  // namespace tictactoe::service
