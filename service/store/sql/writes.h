#pragma once

// The store's writes as SQL. Each runs in the caller's transaction, and its result counts only if
// that commits. Losing a race affects no rows and raises no error, which would undo the rest.

#include "service/store/sql/database.h"

namespace tictactoe::service {

// Gives the new game's key, or nothing if its id is in use.
std::optional<GameKey> InsertGame(Database& database, const GameRecord& record);

// Gives, for each change, whether it held. They are in ascending order of key.
std::vector<bool> ApplyChanges(Database& database, absl::Span<const Change* const> changes);

// In transactions of its own: proves that the database takes writes and has room for them.
absl::Status ProbeWriting(Database& database);

}  // namespace tictactoe::service
