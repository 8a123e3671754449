#pragma once

#include "service/store/sql/heartbeat.h"
#include "service/store/sql/job.h"

namespace tictactoe::service {

// Writes that commit together, in one round trip, or two if any changes a game's offers. Each
// statement carries its own condition: one that has lost a race changes nothing, and raises no
// error.
class WriteBatch final : public Batch {
 public:
  // Erasing a longer game leaves its entries and labels to be purged.
  static constexpr int kMaxEntriesErasedAtOnce = 256;

  // The database must be in a write transaction.
  WriteBatch(Database& database, const StoreOptions& options)
      : database_(database), options_(options) {}

  // As in Store.
  void Create(std::shared_ptr<const GameRecord> record,
              absl::StatusOr<std::optional<StoredGame>>& game);
  void Commit(const Change& change, absl::StatusOr<bool>& applied);
  void Beat(SqlHeartbeat& heartbeat, HeartbeatRequest request, absl::StatusOr<Heartbeat>& beat);
  // Removes a slice of what an erased game has left behind.
  void Purge(GameKey key);

  void Send() override;
  // Tells any heartbeat that it has committed, and StoreOptions::on_commit what was written.
  void Finish() override;

 private:
  struct PendingInsert {
    std::shared_ptr<const GameRecord> record;
    absl::StatusOr<std::optional<StoredGame>>* game;
  };
  struct PendingChange {
    const Change* change;
    absl::StatusOr<bool>* applied;
  };
  struct PendingBeat {
    SqlHeartbeat* heartbeat;
    HeartbeatRequest request;
    Heartbeat* beat;
  };

  void SendInsert(const PendingInsert& insert);
  // Saves the changes' offers, and drops each change that has lost a race for them.
  void SaveOffers();
  void SendErase(PendingChange erase);
  // Saves the result or the indexed state in the game's row, if the change calls for that.
  void SendUpdateOfRow(const Change& change);
  void SendEntries(std::vector<PendingChange> appends);

  Database& database_;
  const StoreOptions& options_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<PendingInsert> inserts_;
  std::vector<PendingChange> changes_;
  std::vector<PendingBeat> beats_;
};

}  // namespace tictactoe::service
