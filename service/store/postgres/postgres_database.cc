#include "service/store/postgres/postgres_database.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {
namespace {

// PostgreSQL's limit is 8,000, and an id adds at most 65.
constexpr size_t kFullNotificationBytes = 7900;

std::string ArrayOf(absl::Span<const GameKey> keys) {
  return absl::StrCat("{", absl::StrJoin(keys, ","), "}");
}

}  // namespace

void PostgresDatabase::Begin(Access access) {
  if (!connection_ || connection_->ClosedByServer()) {
    connection_.reset();
    absl::StatusOr<PostgresConnection> opened = PostgresConnection::Open(url_, timeout_);
    status_ = opened.status();
    if (opened.ok()) connection_ = *std::move(opened);
  }
  if (access == Access::kRead) return Execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  Execute("BEGIN ISOLATION LEVEL READ COMMITTED");
  // Whatever the database's defaults: a commit must reach the disk, a server that freezes must not
  // keep its locks, and a statement that was given up on must not keep waiting for one.
  Execute(
      "SELECT set_config('idle_in_transaction_session_timeout', $1, true),"
      " set_config('lock_timeout', $1, true), set_config('synchronous_commit',"
      " replace(current_setting('synchronous_commit'), 'off', 'on'), true)",
      {absl::StrCat(timeout_.count(), "s")});
}

absl::Status PostgresDatabase::End() {
  Query("COMMIT", {}, IgnoreRow);
  if (!status_.ok()) connection_.reset();  // That rolls back.
  return std::exchange(status_, absl::OkStatus());
}

void PostgresDatabase::Execute(const std::string& sql, SqlValues values) {
  if (status_.ok()) status_ = connection_->Send(sql, values);
}

void PostgresDatabase::Query(const std::string& sql, SqlValues values, RowReader read) {
  Execute(sql, values);
  if (status_.ok()) status_ = connection_->Receive(read);
}

void PostgresDatabase::LockGames(absl::Span<const GameKey> keys) {
  Execute("SELECT FROM tictactoe_games WHERE game_key = ANY($1) ORDER BY game_key FOR UPDATE",
          {ArrayOf(keys)});
}

void PostgresDatabase::QueryGames(const std::string& select, absl::Span<const GameKey> keys,
                                  RowReader read) {
  Query(select + " game_key = ANY($1)", {ArrayOf(keys)}, read);
}

void PostgresDatabase::InsertEntries(SqlValues rows) {
  // An array a column. The only text is the kind, a plain word that needs no quoting.
  std::array<std::string, kEntryColumns> arrays;
  for (size_t i = 0; i < rows.size(); ++i) {
    std::string& array = arrays[i % kEntryColumns];
    array += array.empty() ? '{' : ',';
    if (const auto* integer = std::get_if<int64_t>(&rows[i])) {
      absl::StrAppend(&array, *integer);
    } else {
      const auto* word = std::get_if<absl::string_view>(&rows[i]);
      absl::StrAppend(&array, word ? *word : "NULL");
    }
  }
  std::vector<SqlValue> values;
  for (std::string& array : arrays) values.emplace_back(array += '}');
  Execute(
      "INSERT INTO tictactoe_entries SELECT unnest($1::bigint[]), unnest($2::integer[]),"
      " unnest($3::text[]), unnest($4::smallint[]), unnest($5::smallint[]),"
      " unnest($6::smallint[]), unnest($7::bigint[])",
      values);
}

void PostgresDatabase::NotifyReplicas(absl::Span<const std::string> game_ids) {
  while (!game_ids.empty()) {
    std::string payload = sender_;
    for (; !game_ids.empty() && payload.size() < kFullNotificationBytes;
         game_ids.remove_prefix(1)) {
      absl::StrAppend(&payload, " ", game_ids.front());
    }
    Execute("SELECT pg_notify($1, $2)", {kChangesChannel, payload});
  }
}

}  // namespace tictactoe::service
