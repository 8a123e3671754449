#pragma once

namespace tictactoe::service {

// SQLite writes each page to its log in two system calls, and every move of a commit has a page of
// its own. While this object exists, the thread's writes to a log are gathered into a few large
// ones instead, until the log is next synced or read.
//
// It must span just one COMMIT, with `PRAGMA synchronous = FULL`. SQLite then syncs the log before
// it lets any other connection see the commit. So bytes that are still held at the end belong to a
// commit that failed. They are dropped, since another writer may have taken their place by then.
class GatheredWrites {
 public:
  // The name of the VFS with which the connection must have been opened.
  static const char* Vfs();

  GatheredWrites();
  GatheredWrites(const GatheredWrites&) = delete;
  ~GatheredWrites();

  bool holds_bytes() const;
};

}  // namespace tictactoe::service
