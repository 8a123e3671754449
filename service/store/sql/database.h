#pragma once

#include <cstdint>
#include <forward_list>
#include <functional>
#include <string>
#include <variant>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "service/store/store.h"

namespace tictactoe::service {

using SqlValue = std::variant<std::monostate, int64_t, absl::string_view>;
using SqlValues = absl::Span<const SqlValue>;

// A statement's values, gathered one at a time. The list owns any std::string that is added.
class ValueList {
 public:
  ValueList() = default;
  ValueList(const ValueList&) = delete;

  void Reserve(size_t count) { values_.reserve(count); }
  void Add(SqlValue value) { values_.push_back(value); }
  void Add(std::string text) { values_.emplace_back(texts_.emplace_front(std::move(text))); }
  // Adds the value, and returns its placeholder. So callers' text never becomes part of the SQL.
  std::string Bind(auto value) {
    Add(std::move(value));
    return absl::StrCat("$", values_.size());
  }
  SqlValues values() const { return values_; }
  // "$1, $2, ...", for all the values so far.
  std::string Placeholders() const {
    std::string list = "$1";
    for (size_t i = 2; i <= values_.size(); ++i) absl::StrAppend(&list, ", $", i);
    return list;
  }

 private:
  std::vector<SqlValue> values_;
  std::forward_list<std::string> texts_;
};

class SqlRow {
 public:
  virtual bool IsNull(int column) const = 0;
  virtual int64_t Integer(int column) const = 0;
  // Valid until the next row.
  virtual absl::string_view Text(int column) const = 0;

 protected:
  ~SqlRow() = default;
};

using RowReader = std::function<void(const SqlRow&)>;

// A game, and how long its log is believed to be.
struct LogEnd {
  GameKey key = 0;
  int length = 0;
};

// One connection to a SQL database, for one thread at a time. It hides what differs between SQLite
// and PostgreSQL. Statements name their values $1, $2 and so on.
//
// Statements may be held back, to travel together at the next Await or End. Only then have their
// readers run, which must not use the database.
//
// After the first error, statements do nothing and give no rows, and End reports that error. The
// error is absl::DataLoss if particular rows are to blame, and then nothing was committed.
class Database {
 public:
  enum class Access { kRead, kWrite };

  virtual ~Database() = default;

  // Starts a transaction, on a new connection if the last one broke. A reader sees one snapshot.
  virtual void Begin(Access access) = 0;
  // Commits durably, or rolls back after an error. A commit that fails may have taken effect.
  virtual absl::Status End() = 0;
  // As End, but may return while the transaction is in flight, so that another can begin. They
  // still run one after another, in order. The outcome is given within this or a later call, to a
  // callback that must not use the database.
  virtual void EndThen(StatusCallback on_ended) { on_ended(End()); }
  // Gives outcomes as they come, until it is time to begin another transaction.
  virtual void AwaitRoom() {}
  // Whether no transaction is in flight.
  virtual bool idle() const { return true; }

  virtual void Query(const std::string& sql, SqlValues values, RowReader read) = 0;
  void Execute(const std::string& sql, SqlValues values = {}) { Query(sql, values, nullptr); }
  // Waits for the statements so far, which costs a round trip.
  virtual void Await() {}
  // Waits for the first column of the last row. 0 if there is none.
  int64_t ReadInteger(const std::string& sql) {
    int64_t value = 0;
    Query(sql, {}, [&](const SqlRow& row) { value = row.Integer(0); });
    Await();
    return value;
  }
  // Waits for the statements so far, and says whether any has failed.
  bool HasFailed() { return ReadInteger("SELECT 1") == 0; }

  // Keeps other writers from these games until End, and on commit tells other servers that they
  // may have changed. The keys ascend.
  virtual void LockGames(absl::Span<const GameKey> keys) = 0;
  // Runs `select` for each log, with its key as $1, its length as $2 and its index as $3.
  virtual void QueryLogs(const std::string& select, absl::Span<const LogEnd> logs,
                         RowReader read) = 0;
  // Inserts rows of tictactoe_entries, given one after another in the order of `logs`, which
  // ascend. Each has the first `width` columns, and the rest are null. A log that is gone or of
  // another length is left out, and `lost` is given its index.
  virtual void AppendEntries(absl::Span<const LogEnd> logs, SqlValues rows, size_t width,
                             RowReader lost) = 0;
  // Gives the feed's next numbers to those of these games whose feed_position is 0. This must be a
  // transaction's last write to games, since it keeps other servers from doing the same until End.
  virtual void AppendToFeed(absl::Span<const GameKey> keys,
                            absl::Span<const absl::string_view> ids) = 0;
  // Makes End fail unless what this transaction has read will survive a failover. Given any logs,
  // it does so only if one of them is gone or of another length, or its game has had an offer.
  virtual void ConfirmReads(absl::Span<const LogEnd> /*unless_unchanged*/) {}
  // Whether the games' keys can be walked in order without reading their rows.
  virtual bool HasIndexOfKeys() const { return false; }
  // Gives back space, between transactions.
  virtual void Tidy() {}
};

}  // namespace tictactoe::service
