#include "service/store/postgres/postgres_database.h"

#include <array>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "service/store/sql/columns.h"

namespace tictactoe::service {
namespace {

constexpr int64_t kMarkerLockClass = 0x747474;  // "ttt"
// Each transaction costs the database about this long, however little it holds.
constexpr std::chrono::milliseconds kShortestPause{1};
// If the database suddenly turns slow, a move waits for all of these.
constexpr int64_t kMaxInFlight = 6;

std::string ArrayOf(absl::Span<const int64_t> numbers) {
  return absl::StrCat("{", absl::StrJoin(numbers, ","), "}");
}

// Adds the two arrays that ForEachLog reads.
void AddLogs(absl::Span<const LogEnd> logs, ValueList& values) {
  std::vector<int64_t> keys, lengths;
  for (const auto [key, length] : logs) {
    keys.push_back(key);
    lengths.push_back(length);
  }
  values.Add(ArrayOf(keys));
  values.Add(ArrayOf(lengths));
}

// One statement that does what QueryLogs says. The OFFSET keeps the planner from turning its
// look-ups into a join of whole tables.
std::string ForEachLog(const std::string& select, absl::string_view columns = "found.*") {
  return absl::StrCat(
      "SELECT ", columns,
      " FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS log (key, length, place), "
      "LATERAL (",
      absl::StrReplaceAll(select,
                          {{"$1", "log.key"}, {"$2", "log.length"}, {"$3", "log.place - 1"}}),
      " OFFSET 0) AS found");
}

}  // namespace

PostgresDatabase::PostgresDatabase(std::string url, std::string sender,
                                   std::chrono::seconds timeout)
    : url_(std::move(url)),
      sender_(std::move(sender)),
      timeout_(timeout),
      marker_(std::random_device()() / 2) {}

void PostgresDatabase::Begin(Access access) {
  if (wants_new_connection_) CollectAll();
  if (std::exchange(wants_new_connection_, false) || !connection_ ||
      (idle() && connection_->ClosedByServer())) {
    connection_.reset();
    absl::StatusOr<PostgresConnection> opened = PostgresConnection::Open(url_, timeout_);
    status_ = opened.status();
    if (opened.ok()) connection_ = *std::move(opened);
  }
  if (abandoned_) CheckAbandonedBackends();
  Execute(access == Access::kRead ? "BEGIN ISOLATION LEVEL REPEATABLE READ"
                                  : "BEGIN ISOLATION LEVEL READ COMMITTED");
  // Whatever the database's defaults: a commit must reach the disk, and say so if it may not have
  // reached a standby; a server that freezes must not keep its locks; and a statement that was
  // given up on must neither go on nor keep waiting for one. Every statement has an index, which
  // the planner would pass over for a table that has grown since it was analysed.
  QueryPrepared(
      "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'),"
      " 'off', 'on'), true), set_config('client_min_messages', 'warning', true),"
      " set_config('idle_in_transaction_session_timeout', $1, true),"
      " set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),"
      " set_config('lock_timeout', $1, true), set_config('statement_timeout', $1, true),"
      " pg_advisory_xact_lock_shared($2, $3)",
      {absl::StrCat(timeout_.count(), "s"), kMarkerLockClass, marker_});
}

void PostgresDatabase::CheckAbandonedBackends() {
  int backends = 0;
  bool await_standby = false;
  Query(
      "SELECT wait_event FROM pg_locks JOIN pg_stat_activity USING (pid)"
      " WHERE locktype = 'advisory' AND classid = $1 AND objid = $2 AND objsubid = 2",
      {kMarkerLockClass, marker_}, [&](const SqlRow& row) {
        ++backends;
        await_standby |= row.Text(0) == "SyncRep";
      });
  Await();
  // One that is stuck for a reason of its own must not stop all other work.
  if (await_standby || backends > 1) {
    status_.Update(absl::FailedPreconditionError(
        await_standby ? "a commit is still waiting for the synchronous standby"
                      : "two earlier transactions are still stuck"));
  }
  abandoned_ = !status_.ok();
}

absl::Status PostgresDatabase::End() {
  absl::Status outcome;
  EndThen([&outcome](absl::Status status) { outcome = std::move(status); });
  CollectAll();
  return outcome;
}

void PostgresDatabase::EndThen(StatusCallback on_ended) {
  // If Await has met a damaged row, the database has aborted the transaction, and COMMIT ends it.
  const absl::Status so_far =
      absl::IsDataLoss(status_) ? std::exchange(status_, absl::OkStatus()) : absl::OkStatus();
  // In a group of its own, the COMMIT isn't skipped after an error. It then rolls back, which
  // leaves the connection fit for the transactions that are behind it.
  Sync();
  Execute("COMMIT");
  Sync();
  if (status_.ok()) {
    in_flight_.push_back({std::move(on_ended), Stopwatch::now(), so_far});
    // PgBouncer 1.18 gives a backend away as a transaction ends, even if half of the next is there.
    if (connection_->pooled()) CollectAll();
    return;
  }
  const absl::Status failure = std::exchange(status_, absl::OkStatus());
  if (!absl::IsFailedPrecondition(failure)) Disconnect(absl::UnavailableError(failure.message()));
  on_ended(failure);
}

// Transactions are sent about as often as the database finishes them. More would only queue there,
// where moves can neither share a commit nor overtake other work. So a database that is near, or
// slow, gets one at a time.
void PostgresDatabase::AwaitRoom() {
  // Without this, a caller that has nothing to send would spin.
  const Stopwatch::time_point soonest = Stopwatch::now() + kShortestPause;
  while (!idle()) {
    const Stopwatch::duration round_trip = connection_->shortest_round_trip();
    // What a transaction took beyond the round trip is the database's work, plus the network's
    // jitter. The pause leaves out a third for the jitter.
    const auto pause =
        std::max<Stopwatch::duration>((last_time_in_flight_ - round_trip) * 2 / 3, kShortestPause);
    const bool full = std::ssize(in_flight_) >= std::min(1 + round_trip / pause, kMaxInFlight);
    const Stopwatch::time_point next = std::max(in_flight_.back().sent + pause, soonest);
    if (!Collect(full ? Stopwatch::time_point::max() : next)) return;
  }
}

void PostgresDatabase::Sync() {
  if (status_.ok()) status_ = connection_->Sync();
}

std::optional<absl::Status> PostgresDatabase::Collect(Stopwatch::time_point until) {
  std::optional<absl::Status> answer = connection_->Collect(until);
  if (!answer) return std::nullopt;
  if (connection_->broken()) {
    Disconnect(*answer);
    return answer;
  }
  in_flight_.front().outcome.Update(*answer);
  if (--in_flight_.front().answers_left > 0) return absl::OkStatus();
  InFlight ended = std::move(in_flight_.front());
  in_flight_.pop_front();
  last_time_in_flight_ = Stopwatch::now() - ended.sent;
  // Those behind it still get their own outcomes. A heartbeat must know that it has committed, or
  // it would take itself for another server's, and record no outage.
  wants_new_connection_ |= !ended.outcome.ok() && !absl::IsDataLoss(ended.outcome);
  ended.on_ended(ended.outcome);
  return absl::OkStatus();
}

void PostgresDatabase::CollectAll() {
  while (!idle()) Collect();
}

void PostgresDatabase::Disconnect(const absl::Status& cause) {
  connection_.reset();
  abandoned_ = true;
  for (InFlight& transaction : std::exchange(in_flight_, {})) transaction.on_ended(cause);
}

void PostgresDatabase::Query(const std::string& sql, SqlValues values, RowReader read) {
  if (status_.ok()) status_ = connection_->Send(sql, values, std::move(read));
}

void PostgresDatabase::QueryPrepared(const std::string& sql, SqlValues values, RowReader read) {
  if (status_.ok()) status_ = connection_->Prepare(sql);
  Query(sql, values, std::move(read));
}

void PostgresDatabase::Await() {
  Sync();
  while (status_.ok() && !idle()) status_ = *Collect();
  if (status_.ok()) status_ = *connection_->Collect();
}

// A commit that no standby has confirmed becomes visible when its backend ends, as it does in a
// restart. A later commit that is confirmed vouches for it, so a reader writes a row and deletes
// it.
void PostgresDatabase::ConfirmReads(absl::Span<const LogEnd> unless_unchanged) {
  constexpr char kIfStandby[] = "current_setting('synchronous_standby_names') <> ''";
  std::string insert =
      absl::StrCat("INSERT INTO tictactoe_probe (filler) SELECT '' WHERE ", kIfStandby);
  ValueList values;
  if (!unless_unchanged.empty()) {
    AddLogs(unless_unchanged, values);
    constexpr char kOrHasOffers[] =
        " OR (SELECT offers <> '' FROM tictactoe_games WHERE game_key = $1)";
    absl::StrAppend(&insert, " AND EXISTS (", ForEachLog(SelectIfChanged() + kOrHasOffers), ")");
  }
  Execute(insert, values.values());
  Execute(absl::StrCat("DELETE FROM tictactoe_probe WHERE filler = '' AND ", kIfStandby));
}

// The locking is a statement of its own, so that the next sees what the locks' last holders
// committed.
void PostgresDatabase::LockGames(absl::Span<const GameKey> keys) {
  constexpr char kLock[] =
      "SELECT game_id FROM tictactoe_games WHERE game_key = ANY($1) ORDER BY game_key FOR UPDATE";
  if (sender_.empty()) return QueryPrepared(kLock, {ArrayOf(keys)});
  constexpr size_t kIdsInNotification = 120;  // A payload holds 8,000 bytes, and an id takes 65.
  for (; !keys.empty(); keys.remove_prefix(std::min(keys.size(), kIdsInNotification))) {
    QueryPrepared(absl::StrCat("SELECT pg_notify($2, $3 || string_agg(' ' || game_id, '')) FROM (",
                               kLock, ") AS locked HAVING count(*) > 0"),
                  {ArrayOf(keys.subspan(0, kIdsInNotification)), kChangesChannel, sender_});
  }
}

void PostgresDatabase::QueryLogs(const std::string& select, absl::Span<const LogEnd> logs,
                                 RowReader read) {
  ValueList values;
  AddLogs(logs, values);
  Query(ForEachLog(select), values.values(), std::move(read));
}

void PostgresDatabase::AppendEntries(absl::Span<const LogEnd> logs, SqlValues rows, size_t width,
                                     RowReader lost) {
  // An array a column. The only text is the kind, a plain word that needs no quoting. An empty
  // array gives nulls beside the others.
  std::array<std::string, kEntryColumns> arrays;
  for (size_t i = 0; i < rows.size(); ++i) {
    std::string& array = arrays[i % width];
    if (!array.empty()) array += ',';
    if (const auto* integer = std::get_if<int64_t>(&rows[i])) {
      absl::StrAppend(&array, *integer);
    } else {
      const auto* word = std::get_if<absl::string_view>(&rows[i]);
      absl::StrAppend(&array, word ? *word : "NULL");
    }
  }
  ValueList values;
  AddLogs(logs, values);
  for (const std::string& array : arrays) values.Add(absl::StrCat("{", array, "}"));
  static const std::string append =
      absl::StrCat("WITH lost AS (", ForEachLog(SelectIfChanged(), "found.*, key"),
                   "), added AS (INSERT INTO tictactoe_entries SELECT * FROM (SELECT"
                   " unnest($3::bigint[]) AS key, unnest($4::integer[]), unnest($5::text[]),"
                   " unnest($6::smallint[]), unnest($7::smallint[]), unnest($8::smallint[]),"
                   " unnest($9::bigint[]), unnest($10::bigint[]), unnest($11::bigint[]),"
                   " unnest($12::integer[]), unnest($13::bigint[])) AS entry"
                   " WHERE key NOT IN (SELECT key FROM lost)) SELECT * FROM lost");
  QueryPrepared(append, values.values(), std::move(lost));
}

// A SEQUENCE would give numbers in the order of asking. This row's lock, which lasts until the
// commit can be seen, gives them in the order of commits.
void PostgresDatabase::AppendToFeed(absl::Span<const GameKey> keys,
                                    absl::Span<const absl::string_view> ids) {
  Execute(
      "WITH taken AS (UPDATE tictactoe_feed SET last_position = greatest(last_position, $1) + $2"
      " RETURNING last_position - $2 AS before)"
      " UPDATE tictactoe_games SET feed_position = (SELECT before FROM taken) + coalesce("
      "array_position($3::bigint[], game_key),"
      " cardinality($3::bigint[]) + array_position(string_to_array($4, ' '), game_id))"
      " WHERE (game_key = ANY($3::bigint[]) OR game_id = ANY(string_to_array($4, ' ')))"
      " AND feed_position = 0",
      {LowestNewSequence(), std::ssize(keys) + std::ssize(ids), ArrayOf(keys),
       absl::StrJoin(ids, " ")});
}

}  // namespace tictactoe::service
