#pragma once

// The store's reads as SQL. Each runs in the caller's transaction, and its result counts only if
// that ends well. An error returned here concerns the one game, not the database.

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

}  // namespace tictactoe::service
