#include "service/store/sqlite/sqlite_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace tictactoe::service {
namespace {

struct stat StatOrZeros(const std::string& path) {
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0) file = {};
  return file;
}

// SQLite follows links, and puts the log beside their target.
std::string LogPathOf(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::canonical(path, ignored).string() + "-wal";
}

}  // namespace

absl::StatusOr<std::shared_ptr<SqliteFile>> SqliteFile::Lock(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
  if (descriptor < 0) return absl::UnavailableError(std::strerror(errno));
  std::shared_ptr<SqliteFile> file(new SqliteFile(path, descriptor));
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return file;
  return absl::UnavailableError(
      errno == EWOULDBLOCK
          ? "another server is using it, or a copy; stop that one, or share PostgreSQL"
          : std::strerror(errno));
}

SqliteFile::SqliteFile(std::string path, int descriptor)
    : path_(std::move(path)), log_path_(LogPathOf(path_)), descriptor_(descriptor) {}

SqliteFile::~SqliteFile() { close(descriptor_); }

off_t SqliteFile::size() const { return StatOrZeros(path_).st_size; }
off_t SqliteFile::log_size() const { return StatOrZeros(log_path_).st_size; }

absl::Status SqliteFile::CheckUnchanged() const {
  if (!remembered_ || Identify() == *remembered_) return absl::OkStatus();
  return absl::UnavailableError(
      path_ +
      " or its -wal file has been removed or replaced; undo that, or stop the server and restore a "
      "backup, removing the -wal and -shm files");
}

bool SqliteFile::WasOverwritten() const {
  return remembered_ && Identify().header != remembered_->header;
}

SqliteFile::Identity SqliteFile::Identify() const {
  const struct stat file = StatOrZeros(path_), log = StatOrZeros(log_path_);
  Identity identity{{{{file.st_dev, file.st_ino}, {log.st_dev, log.st_ino}}}};
  if (pread(descriptor_, identity.header.data(), identity.header.size(), 0) < 0)
    identity.header = {};
  return identity;
}

}  // namespace tictactoe::service
