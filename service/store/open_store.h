#pragma once

#include <memory>
#include <string>

#include "service/store/sql/copy.h"
#include "service/store/store.h"

namespace tictactoe::service {

using OpenedStore = absl::StatusOr<std::unique_ptr<Store>>;

// Opens `memory`, `sqlite:PATH` or a `postgresql://` URL. An error is one line, with no password,
// and is INVALID_ARGUMENT if the location is malformed.
OpenedStore OpenStore(const std::string& location, const StoreOptions& options = {});

// A location that has been opened, without its password.
std::string DescribeStore(const std::string& location);

// Copies every game from one database to another, which must hold none: all of them, or none. No
// server may be using either. Gives the number of games.
absl::StatusOr<int64_t> CopyStore(const std::string& from, const std::string& to);

// A store that lasts as long as the process, and refuses more than its `max_games`.
std::unique_ptr<Store> NewMemoryStore(const StoreOptions& options = {});

// Opens or creates the file. A commit survives a crash and a power cut. Refuses, and leaves as it
// is, a file that another server has open, that is not ours, whose schema is newer, or whose
// write-ahead log is another file's.
OpenedStore OpenSqliteStore(const std::string& path, const StoreOptions& options);

// A store that any number of servers share, each with three connections. Creates or migrates its
// tables, safely if others start at the same time. Refuses tables that are newer or not ours, and
// older ones that a server is using.
OpenedStore OpenPostgresStore(const std::string& url, const StoreOptions& options);

// Open a database for a copy. Each refuses what its store would, and tables that are in use.
absl::StatusOr<LockedDatabase> LockSqlite(const std::string& path, Database::Access access);
absl::StatusOr<LockedDatabase> LockPostgres(const std::string& url);

}  // namespace tictactoe::service
