#include <filesystem>

#include "service/store/sqlite/sqlite_database.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

// With the small cache, SQLite writes pages to the log early. Its commit then writes over some of
// them, and reads the log back to mend the checksums.
TEST(GatheredWrites, ALogIsWholeAfterCommitsOfEverySizeAndRollbacks) {
  for (const std::string cached_pages : {"10", "10000"}) {
    const test::TestDatabase original("sqlite"), after_crash("sqlite");
    SqliteDatabase database(SqliteFile::Lock(original.file()).value());
    database.Execute("PRAGMA journal_mode = WAL");
    database.Execute("PRAGMA synchronous = FULL");
    database.Execute("PRAGMA wal_autocheckpoint = 0");
    database.Execute("PRAGMA cache_size = " + cached_pages);
    database.Execute("CREATE TABLE pages (changes INTEGER NOT NULL, filler BLOB)");
    for (const int64_t rows : {1, 20, 200}) {
      for (const bool fails : {true, false}) {
        database.Begin(Database::Access::kWrite);
        for (int row = 0; row < rows; ++row)
          database.Execute("INSERT INTO pages VALUES (0, randomblob(3000))");
        database.Execute("UPDATE pages SET changes = changes + 1");
        if (fails) database.Execute("UPDATE pages SET changes = NULL");
        ASSERT_EQ(database.End().ok(), !fails);
      }
    }
    for (const char* suffix : {"", "-wal"})
      std::filesystem::copy(original.file() + suffix, after_crash.file() + suffix);
    EXPECT_EQ(after_crash.Sql("PRAGMA integrity_check; SELECT count(*), sum(changes) FROM pages"),
              "ok\n221|243\n");
  }
}

TEST(GatheredWrites, ACommitThatIsNotSyncedIsNeverReportedAsDone) {
  const test::TestDatabase file("sqlite");
  SqliteDatabase database(SqliteFile::Lock(file.file()).value());
  database.Execute("PRAGMA journal_mode = WAL");
  database.Execute("PRAGMA synchronous = OFF");
  database.Begin(Database::Access::kWrite);
  database.Execute("CREATE TABLE lost (number INTEGER)");
  EXPECT_EQ(database.End(), absl::InternalError("SQLite didn't sync a commit"));
}

}  // namespace
}  // namespace tictactoe::service
