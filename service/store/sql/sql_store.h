#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "service/store/sql/database.h"

namespace tictactoe::service {

// Starts the thread that tells a listener of other servers' changes.
using Subscribe = std::function<std::jthread(Store::Listener)>;

// The store on any SQL database. One connection writes and another reads, so that a long read never
// delays a commit. `subscribe` is null unless the database is shared.
std::unique_ptr<Store> NewSqlStore(std::unique_ptr<Database> writer,
                                   std::unique_ptr<Database> reader, Subscribe subscribe,
                                   const StoreOptions& options);

}  // namespace tictactoe::service
