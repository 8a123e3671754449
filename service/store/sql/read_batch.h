#pragma once

#include "service/store/sql/job.h"

namespace tictactoe::service {

// Reads from one snapshot. Where a method says nothing, it is as Store's method of that name.
// The batch takes one round trip, and a second only for ReadGames and the searches.
class ReadBatch final : public Batch {
 public:
  template <typename Value>
  using Result = absl::StatusOr<Value>&;

  // The database must be in a transaction.
  explicit ReadBatch(Database& database) : database_(database) {}

  // In read_batch.cc.
  void Load(const std::string& id, Result<std::optional<StoredGame>> game);
  void ReadAfter(LogEnd known, Result<std::optional<LogSlice>> slice);
  void ReadGames(const std::vector<GameKey>& keys, Result<Rows<StoredGame>> games);
  void ReadScores(const std::vector<GameKey>& keys, Result<Rows<Score>> scores);
  void LookUpSeats(const std::string& id, Result<Seats> seats);

  // In searches.cc. Each reads a bounded stretch of an index, however many games are stored.
  void List(const ListQuery& query, Result<Listing> listing);
  void SearchFeed(const FeedQuery& query, Result<FeedSlice> slice);
  void FindDue(const DueQuery& query, Result<std::vector<DueGame>> due);
  void FindKey(const std::string& id, Result<std::optional<GameKey>> key);
  // Gives the first deleted game that is still to be purged, and whose key is at least `from`.
  void FindDeleted(GameKey from, Result<std::optional<GameKey>> key);

  void Send() override;
  void Finish() override;

 private:
  class GameReader;
  using Steps = std::vector<absl::AnyInvocable<void()>>;

  // Makes something that a request needs until the batch ends.
  template <typename Scratch>
  Scratch& New(auto... size) {
    return *static_cast<Scratch*>(scratch_.emplace_back(std::make_shared<Scratch>(size...)).get());
  }
  // Sends the statements that the loads and the ReadAfters were waiting to share.
  void SendReadsOfLogs();
  // Gives each reader up to `most` of the entries that follow its log's known end.
  void SendReadsOfEntries(absl::Span<const LogEnd> logs, std::vector<GameReader*> readers,
                          int most);

  Database& database_;
  std::vector<std::shared_ptr<void>> scratch_;
  std::vector<std::pair<absl::string_view, GameReader*>> loads_;  // By id.
  std::vector<LogEnd> known_logs_;                                // One for each ReadAfter.
  std::vector<GameReader*> known_logs_readers_;
  Steps after_round_trip_;         // Steps whose statements depend on the first round trip's rows.
  Steps after_last_row_;           // Steps that make results of the rows.
  bool needs_confirming_ = false;  // A read may see a commit that no standby has confirmed.
};

}  // namespace tictactoe::service
