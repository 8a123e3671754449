#pragma once

#include <sys/types.h>

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "service/base/mutex.h"
#include "service/store/sqlite/write_ahead_log.h"

namespace tictactoe::service {

// A server's hold on a SQLite file. It must outlast the connections, because closing any descriptor
// of a file drops the locks that SQLite has on it. Thread-safe, once Guard has returned.
class SqliteFile {
 public:
  // Creates the file if need be, for its owner alone, and keeps other servers from it. The lock is
  // apart from those that SQLite takes, so users can still query the file and back it up. Refuses,
  // and changes nothing, if the write-ahead log beside it is another file's.
  static absl::StatusOr<std::shared_ptr<SqliteFile>> Lock(const std::string& path);
  SqliteFile(const SqliteFile&) = delete;
  ~SqliteFile();

  const std::string& path() const { return path_; }
  // A file that isn't there has size 0.
  off_t size() const;
  off_t log_size() const;

  // Starts the checks below. Call it once the file is in WAL mode, with the schema cookie as a
  // connection reads it.
  void Guard(uint32_t cookie);

  // SQLite goes on writing to a file that has been removed or replaced, where no later server will
  // find the writes. This fails if that has happened, to the file or its log, since Guard.
  absl::Status CheckUnchanged();
  // Whether other bytes have been copied over the file since Guard.
  bool WasOverwritten();

  // The schema cookie that a write transaction must set, if any, given the one that it has read.
  // write_ahead_log.h says why.
  std::optional<uint32_t> NextCookie(uint32_t cookie);
  // Whether the file has had no new cookie since Guard.
  bool HasStartingCookie() const { return CookieFollows(ReadHeader().cookie, starting_cookie_); }

 private:
  using Inodes = std::array<std::pair<dev_t, ino_t>, 2>;  // The file's and its log's.

  SqliteFile(std::string path, int descriptor);
  Inodes ReadInodes() const;
  FileHeader ReadHeader() const;

  const std::string path_;
  const std::string log_path_;
  const int descriptor_;
  std::optional<Inodes> inodes_;  // As of Guard.
  uint32_t starting_cookie_ = 0;  // As of Guard.

  Mutex mutex_;
  // The file has file_cookie_ until a checkpoint gives it log_cookie_.
  uint32_t file_cookie_ ABSL_GUARDED_BY(mutex_) = 0;
  uint32_t log_cookie_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace tictactoe::service
