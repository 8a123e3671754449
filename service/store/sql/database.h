#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "service/store/store.h"

namespace tictactoe::service {

using SqlValue = std::variant<std::monostate, int64_t, absl::string_view>;
using SqlValues = absl::Span<const SqlValue>;

class SqlRow {
 public:
  virtual bool IsNull(int column) const = 0;
  virtual int64_t Integer(int column) const = 0;
  // Valid until the next row.
  virtual absl::string_view Text(int column) const = 0;

 protected:
  ~SqlRow() = default;
};

using RowReader = absl::FunctionRef<void(const SqlRow&)>;

inline void IgnoreRow(const SqlRow&) {}

// One connection to a SQL database, for one thread at a time. It hides what differs between SQLite
// and PostgreSQL. Statements name their values $1, $2 and so on.
//
// Errors are sticky: after the first, statements do nothing and give no rows, and End reports it.
class Database {
 public:
  enum class Access { kRead, kWrite };

  virtual ~Database() = default;

  // Starts a transaction, on a new connection if the last one broke. A reader sees one snapshot.
  virtual void Begin(Access access) = 0;
  // Commits durably, or rolls back after an error. A commit that fails may have taken effect.
  virtual absl::Status End() = 0;

  virtual void Execute(const std::string& sql, SqlValues values = {}) {
    Query(sql, values, IgnoreRow);
  }
  virtual void Query(const std::string& sql, SqlValues values, RowReader read) = 0;

  // Keeps other writers from these games until End. The keys ascend.
  virtual void LockGames(absl::Span<const GameKey> keys) = 0;
  // Runs `select`, which ends in WHERE, on the rows whose game_key is one of `keys`.
  virtual void QueryGames(const std::string& select, absl::Span<const GameKey> keys,
                          RowReader read) = 0;
  // Inserts whole rows of tictactoe_entries, given one after another.
  virtual void InsertEntries(SqlValues rows) = 0;
  // Tells other servers, on commit, that these games have changed.
  virtual void NotifyReplicas(absl::Span<const std::string> game_ids) = 0;
};

}  // namespace tictactoe::service
