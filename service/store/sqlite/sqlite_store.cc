#include "service/store/open_store.h"

#include "absl/strings/str_cat.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/sql_store.h"
#include "service/store/sqlite/sqlite_database.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kApplicationId = 0x54545447;  // "TTTG"
constexpr Dialect kDialect{"INTEGER PRIMARY KEY AUTOINCREMENT", "WITHOUT ROWID"};

absl::Status NotOurs() { return absl::FailedPreconditionError("it is not a tictactoe database"); }

int64_t ReadInteger(Database& database, const std::string& sql) {
  int64_t value = 0;
  database.Query(sql, {}, [&](const SqlRow& row) { value = row.Integer(0); });
  return value;
}

absl::Status CreateOrMigrate(SqliteDatabase& database) {
  const int64_t application_id = ReadInteger(database, "PRAGMA application_id");
  const int64_t version = ReadInteger(database, "PRAGMA user_version");
  const int64_t tables = ReadInteger(database, "SELECT count(*) FROM sqlite_schema");
  if (absl::Status status = database.End(); !status.ok()) return status;
  const bool blank = application_id == 0 && version == 0 && tables == 0;
  if (!blank && application_id != kApplicationId) return NotOurs();

  // In WAL mode, anything less loses acknowledged moves in a power cut.
  database.Execute("PRAGMA synchronous = FULL");
  // A move rewrites a whole page, and smaller ones than this only deepen the tree.
  if (blank) database.Execute("PRAGMA page_size = 2048");
  if (version != LatestSchemaVersion()) {
    database.Begin(Database::Access::kWrite);
    if (absl::Status status = Migrate(database, version, kDialect); !status.ok()) return status;
    database.Execute(absl::StrCat("PRAGMA application_id = ", kApplicationId));
    database.Execute(absl::StrCat("PRAGMA user_version = ", LatestSchemaVersion()));
    if (absl::Status status = database.End(); !status.ok()) return status;
  }
  database.Execute("PRAGMA journal_mode = WAL");
  // Each live game keeps rewriting one page. Those pages should stay in the cache (64 MiB), and
  // be copied from the log to the file (at 40 MB) far less often than they are written.
  database.Execute("PRAGMA cache_size = -65536");
  database.Execute("PRAGMA wal_autocheckpoint = 10000");
  database.Execute(absl::StrCat("PRAGMA journal_size_limit = ", SqliteDatabase::kMaxLogBytes));
  database.Execute("SELECT count(*) FROM sqlite_schema");  // The first read makes the log.
  return database.End();
}

}  // namespace

OpenedStore OpenSqliteStore(const std::string& path, const StoreOptions& options) {
  // SQLite gives some relative names, such as :memory:, a meaning of its own.
  const auto locked = SqliteFile::Lock(path.starts_with('/') ? path : "./" + path);
  if (!locked.ok()) return locked.status();
  const std::shared_ptr<SqliteFile>& file = *locked;
  // SQLite would take a file of one byte for an empty one, and overwrite it.
  if (file->size() == 1) return NotOurs();

  auto writer = std::make_unique<SqliteDatabase>(file);
  // A refused file must stay as it is, even if it came with a log.
  writer->SetCheckpointOnClose(file->log_size() == 0);
  if (absl::Status status = CreateOrMigrate(*writer); !status.ok()) return status;
  writer->SetCheckpointOnClose(true);
  file->Remember();
  auto reader = std::make_unique<SqliteDatabase>(file);
  // Standings read rows from all over a table, whose upper pages should stay in the cache (16 MiB).
  reader->Execute("PRAGMA cache_size = -16384");
  return NewSqlStore(std::move(writer), std::move(reader), nullptr, options);
}

}  // namespace tictactoe::service
