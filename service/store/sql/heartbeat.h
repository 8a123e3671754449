#pragma once

#include <atomic>
#include <optional>

#include "service/store/sql/database.h"

namespace tictactoe::service {

// Fails the transaction unless every table takes writes. The statements change no row.
void ProbeTables(Database& database);

// Store::Beat for a SQL database. There is one heartbeat at a time, on the writer's thread.
//
// Servers that share a database save every heartbeat, in one row. A server that has its database to
// itself keeps them in memory, so that the disk can rest, and saves one only now and then. After a
// crash the outage then seems longer than it was, which costs no player any time.
class SqlHeartbeat {
 public:
  // `now` is as in StoreOptions.
  SqlHeartbeat(bool shared, std::function<Time()> now);

  // Sends the statements, none of which waits for another, within a write transaction.
  void Send(Database& database, const HeartbeatRequest& request, Heartbeat& beat);
  // Must follow a Send whose transaction has committed.
  void OnCommitted(const Heartbeat& beat);
  // A database that refuses moves may take heartbeats in between. So however soon the next one
  // comes, it ends an outage, unless another server has sent one meanwhile. Thread-safe.
  void NoteFailure() { failed_ = true; }

 private:
  // With no time, it takes the database's.
  void SendSave(Database& database, std::optional<Time> now, Heartbeat& beat);
  // Records the outage that the saved heartbeat has ended, if there is one.
  void SendInsertOfOutage(Database& database, int latest_known_outage, bool failed);

  const bool shared_;
  const std::function<Time()> now_;  // Null for the database's clock.
  std::atomic<bool> failed_ = false;
  std::optional<Time> last_;  // This server's.
  Time last_saved_;
  bool saving_ = false;  // Whether the latest Send saved its heartbeat.
};

}  // namespace tictactoe::service
