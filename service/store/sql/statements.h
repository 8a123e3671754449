#pragma once

// The store's work as SQL, in reads.cc, writes.cc and listings.cc. Each function runs in the
// caller's transaction, and its result counts only if that ends well. An error that one returns
// concerns one game. A write that loses a race affects no rows and raises no error, which would
// undo the rest.

#include "absl/container/flat_hash_map.h"
#include "service/store/sql/database.h"

namespace tictactoe::service {

// What a write or a refresh needs to know of a game, short of its log.
struct GameHead {
  std::string id;
  int length = 0;
  std::optional<Time> deadline_bound;
};

// Games that are gone have no head.
absl::flat_hash_map<GameKey, GameHead> ReadHeads(Database& database,
                                                 absl::Span<const GameKey> keys);

absl::StatusOr<GameLog> ReadEntries(Database& database, GameKey key, int after);

absl::StatusOr<std::optional<StoredGame>> ReadGame(Database& database, const std::string& id);

// Each reads a bounded stretch of an index, however many games are stored.
Listing ListGames(Database& database, const ListQuery& query);
std::vector<std::string> FindDueGames(Database& database, const DueQuery& query);

// Gives the new game's key, or nothing if its id is in use.
std::optional<GameKey> InsertGame(Database& database, const GameRecord& record);

// Gives, for each change, whether it held. They are in ascending order of key.
std::vector<bool> ApplyChanges(Database& database, absl::Span<const Change* const> changes);

// Proves, in transactions of its own, that the database takes writes and has room for them.
absl::Status ProbeWriting(Database& database);

}  // namespace tictactoe::service
