#include "service/store/sqlite/gathered_writes.h"

#include <sqlite3.h>

#include <iterator>
#include <string>

namespace tictactoe::service {
namespace {

// SQLite's own VFS can't write 128 KiB at once.
constexpr size_t kMaxGatheredBytes = 120 << 10;

// What this thread has yet to write.
thread_local struct {
  bool gathering = false;
  sqlite3_file* log = nullptr;
  sqlite3_int64 offset = 0;
  std::string bytes;
} gathered;

const sqlite3_io_methods* real_log_methods = nullptr;

int WriteGathered() {
  if (gathered.bytes.empty()) return SQLITE_OK;
  const int result =
      real_log_methods->xWrite(gathered.log, gathered.bytes.data(),
                               static_cast<int>(gathered.bytes.size()), gathered.offset);
  gathered.bytes.clear();
  return result;
}

int WriteToLog(sqlite3_file* log, const void* bytes, int size, sqlite3_int64 offset) {
  if (!gathered.gathering) return real_log_methods->xWrite(log, bytes, size, offset);
  const bool follows = offset == gathered.offset + std::ssize(gathered.bytes);
  if (gathered.bytes.empty() || !follows || gathered.bytes.size() + size > kMaxGatheredBytes) {
    if (const int result = WriteGathered(); result != SQLITE_OK) return result;
    gathered.log = log;
    gathered.offset = offset;
  }
  gathered.bytes.append(static_cast<const char*>(bytes), size);
  return SQLITE_OK;
}

// Any other use of the log must find all that was written to it. The gathering also ends here,
// because SQLite may pad the log after its last sync, and those bytes would be dropped.
template <auto method>
constexpr auto kAfterWriting = [](sqlite3_file* log, auto... arguments) {
  gathered.gathering = false;
  const int result = WriteGathered();
  return result == SQLITE_OK ? (real_log_methods->*method)(log, arguments...) : result;
};

sqlite3_io_methods GatheringMethods(const sqlite3_io_methods* real) {
  real_log_methods = real;
  sqlite3_io_methods methods = *real;
  methods.xWrite = WriteToLog;
  methods.xRead = kAfterWriting<&sqlite3_io_methods::xRead>;
  methods.xSync = kAfterWriting<&sqlite3_io_methods::xSync>;
  methods.xTruncate = kAfterWriting<&sqlite3_io_methods::xTruncate>;
  methods.xFileSize = kAfterWriting<&sqlite3_io_methods::xFileSize>;
  return methods;
}

int OpenFile(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* flags_used) {
  sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
  const int result = real->xOpen(real, name, file, flags, flags_used);
  if (result == SQLITE_OK && (flags & SQLITE_OPEN_WAL) != 0) {
    // The default VFS gives every log the same methods.
    static const sqlite3_io_methods methods = GatheringMethods(file->pMethods);
    file->pMethods = &methods;
  }
  return result;
}

}  // namespace

const char* GatheredWrites::Vfs() {
  static const char* const name = [] {
    static sqlite3_vfs vfs = *sqlite3_vfs_find(nullptr);
    vfs.zName = "tictactoe";
    vfs.xOpen = OpenFile;
    sqlite3_vfs_register(&vfs, /*makeDflt=*/0);
    return vfs.zName;
  }();
  return name;
}

GatheredWrites::GatheredWrites() { gathered.gathering = true; }

bool GatheredWrites::holds_bytes() const { return !gathered.bytes.empty(); }

GatheredWrites::~GatheredWrites() {
  gathered.gathering = false;
  gathered.bytes.clear();
}

}  // namespace tictactoe::service
