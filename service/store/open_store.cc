#include "service/store/open_store.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/base/status_macros.h"
#include "service/store/postgres/postgres_url.h"

namespace tictactoe::service {
namespace {

template <typename Opened>
absl::StatusOr<Opened> NamingTheStore(absl::string_view what, absl::StatusOr<Opened> store) {
  if (store.ok()) return store;
  return absl::Status(store.status().code(),
                      absl::StrCat("can't open ", what, ": ", store.status().message()));
}

// Empty if the location is not SQLite's.
std::string SqlitePath(absl::string_view location) {
  return absl::ConsumePrefix(&location, "sqlite:") ? std::string(location) : "";
}

bool IsPostgres(const std::string& location) {
  return location.starts_with("postgresql://") || location.starts_with("postgres://");
}

absl::StatusOr<LockedDatabase> LockForCopy(const std::string& location, Database::Access access) {
  const char* side = access == Database::Access::kRead ? "the source" : "the target";
  if (const std::string path = SqlitePath(location); !path.empty())
    return NamingTheStore(absl::StrCat(side, " ", path), LockSqlite(path, access));
  if (IsPostgres(location)) return NamingTheStore(side, LockPostgres(location));
  return absl::InvalidArgumentError(
      absl::StrCat(side, " must be sqlite:PATH or a postgresql:// URL"));
}

}  // namespace

OpenedStore OpenStore(const std::string& location, const StoreOptions& options) {
  if (location == "memory") return NewMemoryStore(options);
  if (const std::string path = SqlitePath(location); !path.empty())
    return NamingTheStore(path, OpenSqliteStore(path, options));
  if (IsPostgres(location))
    return NamingTheStore("the PostgreSQL store", OpenPostgresStore(location, options));
  return absl::InvalidArgumentError("--store must be memory, sqlite:PATH or a postgresql:// URL");
}

std::string DescribeStore(const std::string& location) {
  return IsPostgres(location) ? DescribePostgresUrl(location).value_or("postgresql://") : location;
}

absl::StatusOr<int64_t> CopyStore(const std::string& from, const std::string& to) {
  if (from == to) return absl::InvalidArgumentError("the source and the target are the same");
  ASSIGN_OR_RETURN(LockedDatabase source, LockForCopy(from, Database::Access::kRead));
  if (source.version == 0)
    return absl::FailedPreconditionError("the source has no tictactoe tables");
  ASSIGN_OR_RETURN(LockedDatabase target, LockForCopy(to, Database::Access::kWrite));
  return CopyTables(std::move(source), std::move(target));
}

}  // namespace tictactoe::service
