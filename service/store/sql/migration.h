#pragma once

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {

// Creates the tables, or brings them and their rows to the latest version: all or nothing. `begin`
// starts a write transaction that keeps other servers away, and gives the tables' version.
absl::Status Migrate(Database& database, const Dialect& dialect,
                     absl::FunctionRef<absl::StatusOr<int64_t>()> begin);

// Adds what rows from `version` lack, in tables of the latest version: a heartbeat, and a result
// and a place in the feed for each game of version 1. A damaged game gets only its place, and so
// does one that is `unreadable`. Runs inside the caller's transaction.
void Backfill(Database& database, int64_t version,
              const absl::flat_hash_set<GameKey>& unreadable = {});

}  // namespace tictactoe::service
