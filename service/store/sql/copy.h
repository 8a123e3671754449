#pragma once

#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "service/store/sql/database.h"

namespace tictactoe::service {

// What a copy must say differently to each database.
struct CopyDialect {
  const char* columns_of;    // Gives the names of the columns of table $1.
  const char* last_key;      // Gives the highest game key ever used, or no row.
  const char* set_last_key;  // To $1, which is above 0.
  const char* own_keys;      // Lets an INSERT choose its game keys.
  // Creates or migrates the tables, from that version, in the open transaction.
  void (*upgrade)(Database& database, int64_t version);
};

// A database in a transaction that has changed nothing yet, and that keeps servers away.
struct HeldDatabase {
  std::unique_ptr<Database> database;
  int64_t version = 0;  // 0 if it has no tables.
  CopyDialect dialect;
};

// Told of the rows copied so far, and of all there are.
using CopyProgress = std::function<void(int64_t rows, int64_t all_rows)>;

// Copies every row as it is, a page at a time, and commits once. The source must have tables,
// which may be of an older version, and is only read. Gives the number of games.
absl::StatusOr<int64_t> CopyTables(HeldDatabase source, HeldDatabase target,
                                   const CopyProgress& progress);

}  // namespace tictactoe::service
