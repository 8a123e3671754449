#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace tictactoe::service {

// SQLite applies any write-ahead log that lies beside a file, even one that was written for another
// file. So we tie the two together by the schema cookie (PRAGMA schema_version) in the file's first
// page: a log's first commit holds the cookie that its file has, and a later one sets a new random
// cookie, which the next checkpoint carries into the file. A file therefore always has a cookie
// that is in its own log. A backup has another, and so has a copy from before the last such change.
//
// https://www.sqlite.org/fileformat2.html describes both files.

// The first bytes of a database's first page.
struct FileHeader {
  static constexpr size_t kBytes = 100;
  // There must be at least kBytes.
  static FileHeader Parse(absl::string_view bytes);

  bool in_wal_mode = false;
  uint32_t cookie = 0;
};

// Whether `later` is `earlier`, or what a few changes of schema, which each add 1, have made of it.
bool CookieFollows(uint32_t later, uint32_t earlier);
uint32_t RandomCookie();

// Whether the log holds changes that were made to some other file than the one with this header.
// The log is only read, and usually only its start.
bool IsForeignLog(const std::string& log_path, const FileHeader& file);

}  // namespace tictactoe::service
