#pragma once

// The store's work as SQL. Where a function says nothing, it is as Store's method of that name.

#include "service/store/sql/job.h"

namespace tictactoe::service {

// In loads.cc. The first sends the statements of all the batch's ReadAfterJobs.
void ReadForRefreshes(Batch& batch);
std::unique_ptr<Job> LoadJob(std::string id, Priority priority,
                             Callback<std::optional<StoredGame>> done);
std::unique_ptr<Job> ReadAfterJob(GameKey key, int length, Priority priority,
                                  Callback<std::optional<LogSlice>> done);

// In look_ups.cc.
std::unique_ptr<Job> LookUpSeatsJob(std::string id, Priority priority, Callback<Seats> done);
std::unique_ptr<Job> LookUpIdJob(GameKey key, Priority priority,
                                 Callback<std::optional<std::string>> done);

// In listings.cc. Each reads a bounded stretch of an index, however many games are stored.
// With `avoid_rows` a search reads no row of tictactoe_games, and may give games of another state
// or player.
std::unique_ptr<Job> ListJob(const ListQuery& query, bool avoid_rows, Callback<Listing> done);
std::unique_ptr<Job> SearchFeedJob(const FeedQuery& query, bool avoid_rows,
                                   Callback<FeedSlice> done);
std::unique_ptr<Job> FindDueJob(const DueQuery& query, Callback<std::vector<DueGame>> done);

// In bulk_reads.cc. One corrupt page fails the whole job.
std::unique_ptr<Job> ReadRowsJob(std::vector<GameKey> keys, Callback<Rows<GameRow>> done);
std::unique_ptr<Job> ReadScoresJob(std::vector<GameKey> keys, Callback<Rows<Score>> done);

// In writes.cc.
// Gives the new game's key, or nothing if its id is in use.
std::unique_ptr<Job> InsertJob(std::shared_ptr<const GameRecord> record,
                               Callback<std::optional<GameKey>> done);
std::unique_ptr<Job> CommitJob(Change change, Priority priority, Callback<bool> done);
std::unique_ptr<Job> EraseDamagedJob(std::string id, Callback<bool> done);

// Erasing a longer game than this, or a damaged one, leaves its entries to be purged.
inline constexpr int kMaxEntriesErasedAtOnce = 256;
// Purges a slice of the first erased game whose key is at least `from`. Gives the next `from`, or
// nothing when there is no such game.
std::unique_ptr<Job> PurgeJob(GameKey from, Callback<std::optional<GameKey>> done);

// Proves, in transactions of its own, that every table takes writes. With `needs_room` it also
// commits some, which proves that there is room and that any standby answers.
absl::Status ProbeWriting(Database& database, bool needs_room);
// Proves, in a transaction of its own, that games can be read.
absl::Status ProbeReading(Database& database);

}  // namespace tictactoe::service
