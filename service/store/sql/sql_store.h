#pragma once

#include <functional>
#include <memory>

#include "service/store/sql/database.h"

namespace tictactoe::service {

// Starts telling a listener of other servers' changes, until the returned handle is dropped.
using Subscribe = std::function<std::shared_ptr<void>(Store::Listener)>;

// The store on any SQL database. One connection writes and another reads, so that a long read never
// delays a commit. `subscribe` is null unless the database is shared.
std::unique_ptr<Store> NewSqlStore(std::unique_ptr<Database> writer,
                                   std::unique_ptr<Database> reader, Subscribe subscribe,
                                   const StoreOptions& options);

}  // namespace tictactoe::service
