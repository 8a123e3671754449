#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "service/store/sql/database.h"

struct pg_conn;

namespace tictactoe::service {

// A libpq connection on which nothing waits without limit. Statements are pipelined: they travel
// together when a result is next needed. After absl::DataLoss the transaction can be rolled back,
// and after any other error the connection is of no further use.
// No error repeats the URL's password.
class PostgresConnection {
 public:
  // Gives up when the server has been silent for `timeout`.
  static absl::StatusOr<PostgresConnection> Open(const std::string& url,
                                                 std::chrono::seconds timeout);

  // Goes before each Send of a frequent statement, which is then parsed only once, and whose plan
  // PostgreSQL may keep for a second. Does nothing behind a pooler, whose next backend would lack
  // the statement.
  absl::Status Prepare(const std::string& sql);
  absl::Status Send(const std::string& sql, SqlValues values = {}, RowReader read = nullptr);
  // Waits for all that was sent, and gives each statement's rows to its reader.
  absl::Status Receive();

  // Whether the server has sent something unasked. Without LISTEN, it does that only as it closes.
  bool ClosedByServer() const;

  // The payloads of the notifications that have come, or that come within `wait`.
  absl::StatusOr<std::vector<std::string>> Notifications(std::chrono::milliseconds wait);

 private:
  struct Sent {
    RowReader read;
    std::string prepares;  // The statement's text, if this only prepares it.
  };

  PostgresConnection(pg_conn* connection, std::chrono::seconds timeout);

  absl::Status LookForPooler();
  bool Poll(short events, std::chrono::milliseconds wait) const;
  absl::Status AwaitResult();
  absl::Status LastError() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::chrono::seconds timeout_;
  std::deque<Sent> unanswered_;
  bool pooled_ = true;
  absl::flat_hash_map<std::string, std::string> prepared_names_;  // By their text.
  int last_name_ = 0;
  std::chrono::steady_clock::time_point plans_expire_;
  std::string last_sent_;  // Since the last Receive.
  // Set by libpq's notice receiver, which needs an address that doesn't move.
  std::unique_ptr<bool> gave_up_on_standby_ = std::make_unique<bool>();
};

}  // namespace tictactoe::service
