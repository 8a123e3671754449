#include "service/store/open_store.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/sql_store.h"
#include "service/store/sqlite/sqlite_database.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kApplicationId = 0x54545447;  // "TTTG"
constexpr Dialect kSqliteDialect{"INTEGER PRIMARY KEY AUTOINCREMENT", "WITHOUT ROWID"};

absl::Status NotOurs() { return absl::FailedPreconditionError("it is not a tictactoe database"); }

absl::StatusOr<std::shared_ptr<SqliteFile>> LockFile(const std::string& path) {
  // SQLite gives some relative names, such as :memory:, a meaning of its own.
  auto file = SqliteFile::Lock(path.starts_with('/') ? path : "./" + path);
  // SQLite would take a file of one byte for an empty one, and overwrite it.
  if (file.ok() && (*file)->size() == 1) return NotOurs();
  return file;
}

// Gives the schema's version, and readies the connection to write. It changes nothing in the file.
absl::StatusOr<int64_t> Recognise(SqliteDatabase& database, const SqliteFile& file) {
  // A refused file must stay as it is, even if it came with a log.
  database.SetCheckpointOnClose(file.log_size() == 0);
  const int64_t application_id = database.ReadInteger("PRAGMA application_id");
  const int64_t version = database.ReadInteger("PRAGMA user_version");
  const int64_t tables = database.ReadInteger("SELECT count(*) FROM sqlite_schema");
  if (absl::Status status = database.End(); !status.ok()) return status;
  const bool blank = application_id == 0 && version == 0 && tables == 0;
  if (!blank && application_id != kApplicationId) return NotOurs();
  if (absl::Status known = CheckSchemaVersion(version); !known.ok()) return known;

  // In WAL mode, anything less loses acknowledged moves in a power cut.
  database.Execute("PRAGMA synchronous = FULL");
  // A move rewrites a whole page, and smaller ones than this only deepen the tree.
  if (blank) database.Execute("PRAGMA page_size = 2048");
  return version;
}

void UpgradeSqlite(Database& database, int64_t version) {
  Migrate(database, version, kSqliteDialect);
  database.Execute(absl::StrCat("PRAGMA application_id = ", kApplicationId));
  database.Execute(absl::StrCat("PRAGMA user_version = ", LatestSchemaVersion()));
}

constexpr CopyDialect kSqliteCopyDialect{
    .columns_of = "SELECT name FROM pragma_table_info($1)",
    .last_key = "SELECT seq FROM sqlite_sequence WHERE name = 'tictactoe_games'",
    .set_last_key =
        "REPLACE INTO sqlite_sequence (rowid, name, seq) SELECT max(rowid), 'tictactoe_games', $1"
        " FROM sqlite_sequence WHERE name = 'tictactoe_games'",
    .own_keys = "",
    .upgrade = UpgradeSqlite};

absl::Status CreateOrMigrate(SqliteDatabase& database, const SqliteFile& file) {
  const absl::StatusOr<int64_t> version = Recognise(database, file);
  if (!version.ok()) return version.status();
  if (*version != LatestSchemaVersion()) {
    database.Begin(Database::Access::kWrite);
    UpgradeSqlite(database, *version);
    if (absl::Status status = database.End(); !status.ok()) return status;
  }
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
  const auto locked = LockFile(path);
  if (!locked.ok()) return locked.status();
  const std::shared_ptr<SqliteFile>& file = *locked;
  auto writer = std::make_unique<SqliteDatabase>(file);
  if (absl::Status status = CreateOrMigrate(*writer, *file); !status.ok()) return status;
  if (absl::Status status = writer->StartServing(); !status.ok()) return status;
  auto reader = std::make_unique<SqliteDatabase>(file);
  // Standings read rows from all over a table, whose upper pages should stay in the cache (16 MiB).
  reader->Execute("PRAGMA cache_size = -16384");
  return NewSqlStore(std::move(writer), std::move(reader), nullptr, options);
}

absl::StatusOr<HeldDatabase> HoldSqlite(const std::string& path, Database::Access access) {
  if (std::error_code error;
      access == Database::Access::kRead && !std::filesystem::exists(path, error))
    return absl::NotFoundError(error ? error.message() : "there is no such file");
  const auto file = LockFile(path);
  if (!file.ok()) return file.status();
  auto database = std::make_unique<SqliteDatabase>(*file);
  const absl::StatusOr<int64_t> version = Recognise(*database, **file);
  if (!version.ok()) return version.status();
  database->Begin(access);
  return HeldDatabase{std::move(database), *version, kSqliteCopyDialect};
}

}  // namespace tictactoe::service
