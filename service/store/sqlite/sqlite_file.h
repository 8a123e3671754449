#pragma once

#include <sys/types.h>

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace tictactoe::service {

// A server's hold on a SQLite file. It must outlast the connections, because closing any descriptor
// of a file drops the locks that SQLite has on it.
class SqliteFile {
 public:
  // Creates the file if need be, and keeps other servers from it. The lock is apart from those that
  // SQLite takes, so users can still query the file and back it up.
  static absl::StatusOr<std::shared_ptr<SqliteFile>> Lock(const std::string& path);
  SqliteFile(const SqliteFile&) = delete;
  ~SqliteFile();

  const std::string& path() const { return path_; }
  // These two are 0 for a file that isn't there.
  off_t size() const;
  off_t log_size() const;

  // Call it once the file is in WAL mode and has been read, and before other threads use this.
  void Remember() { remembered_ = Identify(); }
  // SQLite goes on writing to a file that has been removed or replaced, where no later server will
  // find the writes. This fails if that has happened, to the file or its log, since Remember.
  absl::Status CheckUnchanged() const;
  bool WasOverwritten() const;

 private:
  struct Identity {
    bool operator==(const Identity&) const = default;

    std::array<std::pair<dev_t, ino_t>, 2> files;
    // Up to the page size and journal mode, which tell of a backup that was copied over the file.
    std::array<char, 20> header;
  };

  SqliteFile(std::string path, int descriptor);
  Identity Identify() const;

  const std::string path_;
  const std::string log_path_;
  const int descriptor_;
  std::optional<Identity> remembered_;
};

}  // namespace tictactoe::service
