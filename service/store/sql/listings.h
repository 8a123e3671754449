#pragma once

// The store's searches as SQL. Each runs in the caller's transaction, and reads a bounded stretch
// of an index however many games are stored.

#include "service/store/sql/database.h"

namespace tictactoe::service {

Listing ListGames(Database& database, const ListQuery& query);

std::vector<std::string> FindDueGames(Database& database, const DueQuery& query);

}  // namespace tictactoe::service
