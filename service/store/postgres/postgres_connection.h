#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "service/store/sql/database.h"

struct pg_conn;

namespace tictactoe::service {

// A libpq connection on which nothing waits without limit. Statements are pipelined: they travel
// in groups, and a group need not wait for the answer to the one before. An error skips the rest of
// its group, and is absl::DataLoss if particular rows are to blame. No error repeats the URL's
// password.
class PostgresConnection {
 public:
  using Stopwatch = std::chrono::steady_clock;

  // Gives up when the server has been silent for `timeout`.
  static absl::StatusOr<PostgresConnection> Open(const std::string& url,
                                                 std::chrono::seconds timeout);

  // Goes before each Send of a frequent statement, which is then parsed only once, and whose plan
  // PostgreSQL may keep for a second. Does nothing behind a pooler, whose next backend would lack
  // the statement.
  absl::Status Prepare(const std::string& sql);
  absl::Status Send(const std::string& sql, SqlValues values = {}, RowReader read = nullptr);
  // Ends a group, and starts it on its way.
  absl::Status Sync();
  // Gives the rows of the oldest unanswered group to their readers, and returns its outcome.
  // Returns nothing if its answer isn't complete by `until`.
  std::optional<absl::Status> Collect(Stopwatch::time_point until = Stopwatch::time_point::max());
  // Sync and Collect, when no other group is unanswered.
  absl::Status Receive();

  // Whether Collect has failed in such a way that no more answers will come.
  bool broken() const { return broken_; }
  bool pooled() const { return pooled_; }
  // The least time in which any group has been answered, which is about the network's share.
  Stopwatch::duration shortest_round_trip() const { return shortest_round_trip_; }

  // Whether the server has sent something unasked. Without LISTEN, it does that only as it closes.
  bool ClosedByServer() const;

  // The payloads of the notifications that have come, or that come within `wait`.
  absl::StatusOr<std::vector<std::string>> Notifications(std::chrono::milliseconds wait);

 private:
  struct Sent {
    RowReader read;
    std::string prepares;  // The statement's text, if this only prepares it.
  };
  struct Prepared {
    std::string name;
    bool ready = false;  // Not until the server says so, since an earlier error would skip it.
  };

  PostgresConnection(pg_conn* connection, std::chrono::seconds timeout);

  absl::Status LookForPooler();
  bool Poll(short events, std::chrono::milliseconds wait) const;
  // Returns false if no result has come by `until`.
  absl::StatusOr<bool> AwaitResult(Stopwatch::time_point until);
  absl::Status LastError() const;
  absl::Status Break(const absl::Status& cause);

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::chrono::seconds timeout_;
  std::deque<Sent> unanswered_;
  std::deque<Stopwatch::time_point> sync_times_;  // Of the unanswered groups.
  absl::Status error_;                            // In the answer to the oldest of those, so far.
  Stopwatch::time_point silent_since_;
  Stopwatch::duration shortest_round_trip_ = Stopwatch::duration::max();
  bool broken_ = false;
  bool pooled_ = true;
  absl::flat_hash_map<std::string, Prepared> prepared_;  // By their text.
  int last_name_ = 0;
  Stopwatch::time_point plans_expire_;
  std::string last_sent_;  // In the group that is being sent.
  // Set by libpq's notice receiver, which needs an address that doesn't move.
  std::unique_ptr<bool> gave_up_on_standby_ = std::make_unique<bool>();
};

}  // namespace tictactoe::service
