#pragma once

#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "service/store/sql/database.h"
#include "service/store/sqlite/sqlite_file.h"

struct sqlite3;
struct sqlite3_stmt;

namespace tictactoe::service {

class SqliteDatabase final : public Database {
 public:
  // The size to which the write-ahead log is cut back, once no reader needs it.
  static constexpr int kMaxLogBytes = 64 << 20;

  // A failure to open the file shows in the first End.
  explicit SqliteDatabase(std::shared_ptr<SqliteFile> file);
  ~SqliteDatabase() override;

  // Whether closing folds the write-ahead log into the file, as it does by default.
  void SetCheckpointOnClose(bool checkpoint);
  // Makes this the server's writer, once the file is in WAL mode. From here on it notices if the
  // file is replaced, and keeps the file's cookie fresh, as write_ahead_log.h describes.
  absl::Status StartServing();

  void Begin(Access access) override;
  // Also reports the errors of statements that ran outside any transaction.
  absl::Status End() override;
  void Query(const std::string& sql, SqlValues values, RowReader read) override;
  void QueryLogs(const std::string& select, absl::Span<const LogEnd> logs, RowReader read) override;
  void AppendEntries(absl::Span<const LogEnd> logs, SqlValues rows, size_t width,
                     RowReader lost) override;
  void AppendToFeed(absl::Span<const GameKey> keys,
                    absl::Span<const absl::string_view> ids) override;
  void Tidy() override;

  // A write transaction has the whole file, and no other server uses it.
  void LockGames(absl::Span<const GameKey>) override {}

 private:
  uint32_t ReadCookie() { return static_cast<uint32_t>(ReadInteger("PRAGMA schema_version")); }
  // Changes the cookie in each of the two write transactions that follow a checkpoint.
  void AdvanceCookie();
  // Gives the file itself a new cookie now, unless the disk is full or a query is in the way.
  void RenewCookie();
  // Folds the log into the file and empties it, as far as open queries allow.
  void Checkpoint();

  void InsertEntries(SqlValues rows, size_t width);
  sqlite3_stmt* Prepared(const std::string& sql);
  void Run(sqlite3_stmt* statement, SqlValues values, const RowReader& read);
  void Check(int result);

  const std::shared_ptr<SqliteFile> file_;
  std::shared_ptr<sqlite3> connection_;
  absl::flat_hash_map<std::string, std::shared_ptr<sqlite3_stmt>> statements_;
  absl::Status status_;
  bool serving_ = false;
};

}  // namespace tictactoe::service
