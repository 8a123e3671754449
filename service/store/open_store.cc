#include "service/store/open_store.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/store/memory/memory_store.h"
#include "service/store/postgres/postgres_store.h"
#include "service/store/sqlite/sqlite_store.h"

namespace tictactoe::service {
namespace {

using Opened = absl::StatusOr<std::unique_ptr<Store>>;

Opened NamingTheStore(absl::string_view what, Opened store) {
  if (store.ok()) return store;
  return absl::Status(store.status().code(),
                      absl::StrCat("can't open ", what, ": ", store.status().message()));
}

}  // namespace

Opened OpenStore(const std::string& location, size_t max_games, CommitObserver on_commit) {
  if (location == "memory") return NewMemoryStore(max_games);
  if (absl::string_view path = location; absl::ConsumePrefix(&path, "sqlite:") && !path.empty()) {
    return NamingTheStore(path, OpenSqliteStore(std::string(path), std::move(on_commit)));
  }
  if (location.starts_with("postgresql://") || location.starts_with("postgres://")) {
    return NamingTheStore("the PostgreSQL store",
                          OpenPostgresStore(location, std::move(on_commit)));
  }
  return absl::InvalidArgumentError("--store must be memory, sqlite:PATH or a postgresql:// URL");
}

}  // namespace tictactoe::service
