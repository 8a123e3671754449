#include "service/store/sqlite/sqlite_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

// Unlike stat, this doesn't ask for the file's times. Once those have been read, Linux 6.13 and
// later note the exact time of the next write, which gives each sync the inode to write as well.
struct statx StatOrZeros(const std::string& path) {
  struct statx file = {};
  if (statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_SIZE, &file) != 0) file = {};
  return file;
}

// SQLite follows links, and puts the log beside their target.
std::string LogPathOf(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(path, ignored).string() + "-wal";
}

absl::Status CheckLog(const std::string& log_path, const FileHeader& file) {
  if (!IsForeignLog(log_path, file)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the -wal file beside it holds changes to another file, as when a backup is copied over a "
      "database. Put that file back or, to give those changes up, remove ",
      log_path, " and ", absl::StripSuffix(log_path, "-wal"), "-shm"));
}

}  // namespace

absl::StatusOr<std::shared_ptr<SqliteFile>> SqliteFile::Lock(const std::string& path) {
  // SQLite would delete a log whose file is missing.
  if (access(path.c_str(), F_OK) != 0) RETURN_IF_ERROR(CheckLog(LogPathOf(path), FileHeader()));
  // SQLite gives the -wal and -shm files the same mode.
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return absl::UnavailableError(std::strerror(errno));
  std::shared_ptr<SqliteFile> file(new SqliteFile(path, descriptor));
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    return absl::UnavailableError(
        errno == EWOULDBLOCK
            ? "another server is using it, or a copy; stop that one, or share PostgreSQL"
            : std::strerror(errno));
  }
  // Otherwise CheckUnchanged would never notice anything.
  if (StatOrZeros(path).stx_mask == 0)
    return absl::UnavailableError(absl::StrCat("statx failed: ", std::strerror(errno)));
  RETURN_IF_ERROR(CheckLog(file->log_path_, file->ReadHeader()));
  return file;
}

SqliteFile::SqliteFile(std::string path, int descriptor)
    : path_(std::move(path)), log_path_(LogPathOf(path_)), descriptor_(descriptor) {}

SqliteFile::~SqliteFile() { close(descriptor_); }

off_t SqliteFile::size() const { return static_cast<off_t>(StatOrZeros(path_).stx_size); }
off_t SqliteFile::log_size() const { return static_cast<off_t>(StatOrZeros(log_path_).stx_size); }

void SqliteFile::Guard(uint32_t cookie) {
  inodes_ = ReadInodes();
  starting_cookie_ = ReadHeader().cookie;
  MutexLock lock(mutex_);
  file_cookie_ = starting_cookie_;
  log_cookie_ = cookie;
}

absl::Status SqliteFile::CheckUnchanged() {
  if (!inodes_ || (ReadInodes() == inodes_ && !WasOverwritten())) return absl::OkStatus();
  return absl::UnavailableError(
      path_ +
      " or its -wal file has been removed or replaced; undo that, or restart the server, which "
      "says if anything is in its way");
}

bool SqliteFile::WasOverwritten() {
  if (!inodes_) return false;
  MutexLock lock(mutex_);
  const FileHeader header = ReadHeader();
  if (!header.in_wal_mode) return true;
  if (!CookieFollows(header.cookie, file_cookie_) && !CookieFollows(header.cookie, log_cookie_))
    return true;
  file_cookie_ = header.cookie;
  return false;
}

std::optional<uint32_t> SqliteFile::NextCookie(uint32_t cookie) {
  MutexLock lock(mutex_);
  const uint32_t in_file = ReadHeader().cookie;
  // Only after a checkpoint can a commit start the log again. This puts the first page in it.
  if (cookie == in_file) return cookie + 1;
  if (!CookieFollows(cookie, in_file)) return std::nullopt;
  file_cookie_ = in_file;
  log_cookie_ = RandomCookie();
  return log_cookie_;
}

SqliteFile::Inodes SqliteFile::ReadInodes() const {
  const auto inode = [](const struct statx& file) {
    return Inodes::value_type(makedev(file.stx_dev_major, file.stx_dev_minor), file.stx_ino);
  };
  return {inode(StatOrZeros(path_)), inode(StatOrZeros(log_path_))};
}

FileHeader SqliteFile::ReadHeader() const {
  std::array<char, FileHeader::kBytes> bytes{};
  if (pread(descriptor_, bytes.data(), bytes.size(), 0) < 0) return {};
  return FileHeader::Parse({bytes.data(), bytes.size()});
}

}  // namespace tictactoe::service
