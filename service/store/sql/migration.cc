#include "service/store/sql/migration.h"

#include <algorithm>

#include "service/base/status_macros.h"
#include "service/store/sql/columns.h"
#include "service/store/sql/read_batch.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr size_t kGamesInPage = 256;

// Nothing if the game is damaged.
std::optional<GameStatus> FinalStatus(Database& database, StoredGame stored) {
  Game game(stored.record->rules, stored.record->create_time);
  for (LogSlice slice = std::move(stored.log); ReplaySlice(slice, game).ok();) {
    if (!slice.more) return game.status();
    absl::StatusOr<std::optional<LogSlice>> next = std::nullopt;
    ReadBatch batch(database);
    batch.ReadAfter({stored.key, game.length()}, next);
    batch.Flush();
    if (!next.ok() || !next->has_value()) break;
    slice = **std::move(next);
  }
  return std::nullopt;
}

// Gives the games the numbers that follow `last`, in order, and the finished ones their results.
void BackfillPage(Database& database, absl::Span<const GameKey> keys, FeedSequence last,
                  const absl::flat_hash_set<GameKey>& not_to_read) {
  std::vector<GameKey> to_read;
  absl::flat_hash_map<GameKey, FeedSequence> sequences;
  for (const GameKey key : keys) {
    sequences[key] = ++last;
    if (!not_to_read.contains(key)) to_read.push_back(key);
  }
  absl::StatusOr<Rows<StoredGame>> games = Rows<StoredGame>();
  ReadBatch batch(database);
  batch.ReadGames(to_read, games);
  batch.Flush();
  for (const StoredGame& game : games->sound) {
    const std::optional<GameStatus> status = FinalStatus(database, game);
    if (!status) continue;
    ValueList values;
    values.Add(sequences.extract(game.key).mapped());
    AddValues(GameResult{*status}, values);
    std::string sql = UpdateGame("feed_position, " + ColumnsOf<GameResult>(), values);
    sql += " WHERE game_key = " + values.Bind(game.key);
    database.Execute(sql, values.values());
  }
  for (const auto& [key, sequence] : sequences) {
    database.Execute("UPDATE tictactoe_games SET feed_position = $1 WHERE game_key = $2",
                     {sequence, key});
  }
}

// Adds the games from `first` to `last` whose entries lie on a corrupt page.
void FindUnreadableLogs(Database& database, GameKey first, GameKey last,
                        absl::flat_hash_set<GameKey>& unreadable) {
  database.Begin(Database::Access::kRead);
  database.Execute(
      "SELECT count(row_index) FROM tictactoe_entries WHERE game_key BETWEEN $1 AND $2",
      {first, last});
  if (!absl::IsDataLoss(database.End())) return;
  if (first == last) {
    // A search for the end of the log before may touch that page too, and so may one for the next.
    unreadable.insert({first - 1, first, first + 1});
    return;
  }
  const GameKey middle = first + (last - first) / 2;
  FindUnreadableLogs(database, first, middle, unreadable);
  FindUnreadableLogs(database, middle + 1, last, unreadable);
}

}  // namespace

void Backfill(Database& database, int64_t version, const absl::flat_hash_set<GameKey>& unreadable) {
  if (version == 0 || version >= 3) return;
  std::vector<GameKey> keys;
  absl::flat_hash_set<GameKey> not_to_read = unreadable;
  database.Query(
      "SELECT game_key, state FROM tictactoe_games WHERE feed_position IS NULL OR"
      " (state <> 'in_progress' AND end_reason IS NULL) ORDER BY activity_bound_us, game_key",
      {}, [&](const SqlRow& row) {
        keys.push_back(row.Integer(0));
        if (row.Text(1) == NameOf(GameState::kInProgress)) not_to_read.insert(keys.back());
      });
  const FeedSequence last = std::max(
      database.ReadInteger("SELECT last_position FROM tictactoe_feed"), LowestNewSequence());
  database.Execute("UPDATE tictactoe_feed SET last_position = $1", {last + std::ssize(keys)});

  for (size_t done = 0; done < keys.size() && !database.HasFailed(); done += kGamesInPage) {
    const absl::Span<const GameKey> page = absl::MakeSpan(keys).subspan(done, kGamesInPage);
    BackfillPage(database, page, last + done, not_to_read);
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
  FindUnreadableLogs(database, 1, INT64_MAX - 1, unreadable);
  return attempt();
}

}  // namespace tictactoe::service
