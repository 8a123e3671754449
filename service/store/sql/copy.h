#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {

// A database in a transaction that has changed nothing yet, and that keeps servers away.
struct LockedDatabase {
  std::unique_ptr<Database> database;
  int64_t version = 0;  // 0 if it has no tables.
  Dialect dialect;
};

// Copies every row, a page at a time, and commits once. The source must have tables, which may be
// of an older version, and is only read. Gives the number of games.
absl::StatusOr<int64_t> CopyTables(LockedDatabase source, LockedDatabase target);

}  // namespace tictactoe::service
