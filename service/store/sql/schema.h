#pragma once

// The tables. docs/storage.md describes them for users, who query them, so no column may change its
// meaning once it is released.

#include "service/store/sql/database.h"

namespace tictactoe::service {

// What creating, migrating and copying the tables must say differently to each database.
struct Dialect {
  const char* generated_key;  // The type of a primary key that ascends and is never reused.
  const char* keyed_table;    // What follows a table that is only read by its primary key.
  const char* mark_as_ours;   // Statements that follow any migration.
  const char* set_version;    // The start of a statement, which the version completes.
  const char* columns_of;     // Gives the names of the columns of table $1.
  const char* last_key;       // Gives the highest game key ever used, or no row.
  const char* set_last_key;   // To $1, which is above 0.
  const char* own_keys;       // Lets an INSERT choose its game keys.
};

int LatestSchemaVersion();
// Refuses a version that is newer than this server.
absl::Status CheckSchemaVersion(int64_t version);

// Brings the tables from `version` (0 if there are none) to the latest, inside the caller's
// transaction. Their rows may then need a Backfill.
void UpgradeSchema(Database& database, int64_t version, const Dialect& dialect);

}  // namespace tictactoe::service
