#include "service/store/open_store.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tictactoe::service {
namespace {

OpenedStore NamingTheStore(absl::string_view what, OpenedStore store) {
  if (store.ok()) return store;
  return absl::Status(store.status().code(),
                      absl::StrCat("can't open ", what, ": ", store.status().message()));
}

}  // namespace

OpenedStore OpenStore(const std::string& location, const StoreOptions& options) {
  if (location == "memory") return NewMemoryStore(options.max_games);
  if (absl::string_view path = location; absl::ConsumePrefix(&path, "sqlite:") && !path.empty()) {
    return NamingTheStore(path, OpenSqliteStore(std::string(path), options));
  }
  if (location.starts_with("postgresql://") || location.starts_with("postgres://")) {
    return NamingTheStore("the PostgreSQL store", OpenPostgresStore(location, options));
  }
  return absl::InvalidArgumentError("--store must be memory, sqlite:PATH or a postgresql:// URL");
}

}  // namespace tictactoe::service
