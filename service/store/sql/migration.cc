#include "service/store/sql/migration.h"

#include <algorithm>
#include <numeric>

#include "service/base/status_macros.h"
#include "service/store/sql/columns.h"
#include "service/store/sql/read_batch.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr size_t kGamesInPage = 256;

// Makes one request of a ReadBatch, and leaves the transaction open.
template <typename Result>
absl::StatusOr<Result> ReadNow(Database& database, auto method, const auto& argument) {
  absl::StatusOr<Result> result = Result();
  ReadBatch batch(database);
  (batch.*method)(argument, result);
  batch.Send();
  database.Await();
  batch.Finish();
  return result;
}

// Nothing if the game is in progress or damaged.
std::optional<GameStatus> FinalStatus(Database& database, const StoredGame& stored) {
  if (stored.log.state == GameState::kInProgress) return std::nullopt;
  Game game(stored.record->rules, stored.record->created());
  for (std::optional<LogSlice> slice = stored.log; slice && ReplaySlice(*slice, game).ok();) {
    if (!slice->more) return game.status();
    slice = ReadNow<std::optional<LogSlice>>(database, &ReadBatch::ReadAfter,
                                             LogEnd{stored.key, game.length()})
                .value_or(std::nullopt);
  }
  return std::nullopt;
}

// Gives the games the numbers that follow `last`, in order, and the finished ones their results.
void BackfillPage(Database& database, absl::Span<const GameKey> keys, FeedSequence last,
                  const absl::flat_hash_set<GameKey>& unreadable) {
  std::vector<GameKey> to_read;
  absl::flat_hash_map<GameKey, FeedSequence> sequences;
  for (const GameKey key : keys) {
    sequences[key] = ++last;
    if (!unreadable.contains(key)) to_read.push_back(key);
  }
  const auto games = ReadNow<Rows<StoredGame>>(database, &ReadBatch::ReadGames, to_read);
  for (const StoredGame& game : games->intact) {
    const std::optional<GameStatus> status = FinalStatus(database, game);
    if (!status) continue;
    ValueList values;
    values.Add(sequences.extract(game.key).mapped());
    AddValues(GameResult{*status}, values);
    std::string sql = UpdateGame("feed_position, " + ColumnsOf<GameResult>(), values);
    sql += " WHERE game_key = " + values.Bind(game.key);
    database.Execute(sql, values.values());
  }
  for (const auto& [key, sequence] : sequences)
    database.Execute("UPDATE tictactoe_games SET feed_position = $1 WHERE game_key = $2",
                     {sequence, key});
}

// Adds the games from `first` to `last` whose entries or labels lie on a corrupt page.
void FindUnreadable(Database& database, GameKey first, GameKey last,
                    absl::flat_hash_set<GameKey>& unreadable) {
  database.Begin(Database::Access::kRead);
  for (const char* select : {"SELECT count(row_index) FROM tictactoe_entries",
                             "SELECT count(value) FROM tictactoe_labels"})
    database.Execute(absl::StrCat(select, " WHERE game_key BETWEEN $1 AND $2"), {first, last});
  if (!absl::IsDataLoss(database.End())) return;
  if (first >= last) {
    unreadable.insert(first);
  } else {
    FindUnreadable(database, first, std::midpoint(first, last), unreadable);
    FindUnreadable(database, std::midpoint(first, last) + 1, last, unreadable);
  }
}

}  // namespace

void Backfill(Database& database, int64_t version, const absl::flat_hash_set<GameKey>& unreadable) {
  if (version == 0 || version >= 3) return;
  // Those versions kept no heartbeat, so the first one will find that all time until then was an
  // outage.
  database.Execute("INSERT INTO tictactoe_heartbeat (id, time_us) VALUES (1, 0)");

  std::vector<GameKey> keys;
  database.Query(
      "SELECT game_key FROM tictactoe_games WHERE feed_position IS NULL OR"
      " (state <> 'in_progress' AND end_reason IS NULL) ORDER BY activity_bound_us, game_key",
      {}, [&](const SqlRow& row) { keys.push_back(row.Integer(0)); });
  const FeedSequence last = std::max(
      database.ReadInteger("SELECT last_position FROM tictactoe_feed"), LowestNewSequence());
  database.Execute("DELETE FROM tictactoe_feed");
  database.Execute("INSERT INTO tictactoe_feed VALUES (1, $1)", {last + std::ssize(keys)});

  for (size_t done = 0; done < keys.size() && !database.HasFailed(); done += kGamesInPage) {
    const absl::Span<const GameKey> page = absl::MakeSpan(keys).subspan(done, kGamesInPage);
    BackfillPage(database, page, last + done, unreadable);
    LogProgress("migrating", done, done + page.size(), keys.size());
  }
}

absl::Status Migrate(Database& database, const Dialect& dialect,
                     absl::FunctionRef<absl::StatusOr<int64_t>()> begin) {
  absl::flat_hash_set<GameKey> unreadable;
  const auto attempt = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t version, begin());
    UpgradeSchema(database, version, dialect);
    Backfill(database, version, unreadable);
    RETURN_IF_ERROR(database.End());
    if (version > 0 && version < LatestSchemaVersion()) {
      Log(LogLevel::kInfo, "migrated",
          {{"from", absl::StrCat(version)}, {"to", absl::StrCat(LatestSchemaVersion())}});
    }
    return absl::OkStatus();
  };
  if (absl::Status status = attempt(); !absl::IsDataLoss(status)) return status;
  // Reading a corrupt page fails a whole transaction, so the next one must go round it.
  database.Begin(Database::Access::kRead);
  const GameKey last_key = database.ReadInteger("SELECT max(game_key) FROM tictactoe_games");
  RETURN_IF_ERROR(database.End());
  FindUnreadable(database, 1, last_key, unreadable);
  return attempt();
}

}  // namespace tictactoe::service
