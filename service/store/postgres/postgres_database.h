#pragma once

#include <deque>
#include <optional>
#include <string>

#include "service/store/postgres/postgres_connection.h"
#include "service/store/sql/database.h"

namespace tictactoe::service {

// A notification on this channel is the sender's name and then game ids, with spaces between.
inline constexpr char kChangesChannel[] = "tictactoe_changes";

class PostgresDatabase final : public Database {
 public:
  // Connects at the first Begin. `sender` is a word that no other server uses, or empty to notify
  // nobody.
  PostgresDatabase(std::string url, std::string sender, std::chrono::seconds timeout);

  void Begin(Access access) override;
  absl::Status End() override;
  void EndThen(StatusCallback on_ended) override;
  void AwaitRoom() override;
  bool idle() const override { return in_flight_.empty(); }
  void Query(const std::string& sql, SqlValues values, RowReader read) override;
  void Await() override;
  void LockGames(absl::Span<const GameKey> keys) override;
  void QueryLogs(const std::string& select, absl::Span<const LogEnd> logs, RowReader read) override;
  void AppendEntries(absl::Span<const LogEnd> logs, SqlValues rows, size_t width,
                     RowReader lost) override;
  void AppendToFeed(absl::Span<const GameKey> keys,
                    absl::Span<const absl::string_view> ids) override;
  void ConfirmReads(absl::Span<const LogEnd> unless_unchanged) override;
  bool HasIndexOfKeys() const override { return true; }

 private:
  using Stopwatch = PostgresConnection::Stopwatch;

  // A transaction whose answers have yet to come.
  struct InFlight {
    StatusCallback on_ended;
    Stopwatch::time_point sent;
    absl::Status outcome;  // So far.
    int answers_left = 2;  // One for its statements, and one for its COMMIT.
  };

  void Sync();
  // Takes the next answer for a transaction in flight. Returns nothing if none has come by `until`,
  // and an error if the connection has had to be dropped.
  std::optional<absl::Status> Collect(Stopwatch::time_point until = Stopwatch::time_point::max());
  void CollectAll();
  // Fails all that is in flight, though the database may yet commit it.
  void Disconnect(const absl::Status& cause);

  // Dropping a connection doesn't end a commit that waits, so each new try would leave one more
  // backend behind. This fails with FAILED_PRECONDITION while the last ones are still there.
  void CheckAbandonedBackends();

  // For the statements of every move, which take about as long to plan as to run. Others are
  // planned each time, because the best index for them depends on their values.
  void QueryPrepared(const std::string& sql, SqlValues values, RowReader read = nullptr);

  const std::string url_;
  const std::string sender_;
  const std::chrono::seconds timeout_;
  const int64_t marker_;    // Names an advisory lock that each of its transactions holds.
  bool abandoned_ = false;  // A connection has been dropped since the last check.
  std::optional<PostgresConnection> connection_;
  absl::Status status_;                // Of the transaction that has begun.
  bool wants_new_connection_ = false;  // An error may be this backend's, as after a failover.
  std::deque<InFlight> in_flight_;
  Stopwatch::duration last_time_in_flight_{};
};

}  // namespace tictactoe::service
