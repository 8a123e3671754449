#include "service/store/postgres/postgres_connection.h"

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

constexpr std::chrono::seconds kPlanLifetime{1};

using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

class PostgresRow final : public SqlRow {
 public:
  PostgresRow(const PGresult* result, int row) : result_(result), row_(row) {}

  bool IsNull(int column) const override { return PQgetisnull(result_, row_, column) != 0; }
  int64_t Integer(int column) const override {
    return std::strtoll(PQgetvalue(result_, row_, column), nullptr, 10);
  }
  absl::string_view Text(int column) const override { return PQgetvalue(result_, row_, column); }

 private:
  const PGresult* result_;
  int row_;
};

absl::Status Failure(std::string message) {
  std::replace(message.begin(), message.end(), '\n', ' ');
  absl::RemoveExtraAsciiWhitespace(&message);
  return absl::UnavailableError(message);
}

absl::string_view FieldOf(const PGresult* result, int field) {
  return absl::NullSafeStringView(PQresultErrorField(result, field));
}

// A commit whose wait for a synchronous standby is cancelled reports success, with only a warning.
void NoteWarning(void* gave_up_on_standby, const PGresult* notice) {
  *static_cast<bool*>(gave_up_on_standby) |=
      FieldOf(notice, PG_DIAG_SOURCE_FUNCTION) == "SyncRepWaitForLSN";
}

// Bad data, a broken constraint, or a corrupted table or index.
bool BlamesRows(absl::string_view sqlstate) {
  return absl::StartsWith(sqlstate, "22") || absl::StartsWith(sqlstate, "23") ||
         sqlstate == "XX001" || sqlstate == "XX002";
}

}  // namespace

PostgresConnection::PostgresConnection(pg_conn* connection, std::chrono::seconds timeout)
    : connection_(connection, PQfinish), timeout_(timeout) {}

absl::StatusOr<PostgresConnection> PostgresConnection::Open(const std::string& url,
                                                            std::chrono::seconds timeout) {
  // The URL, given as dbname, overrides the settings before it.
  const std::pair<const char*, const char*> settings[] = {
      {"connect_timeout", "2"},          {"keepalives_idle", "10"},
      {"keepalives_interval", "5"},      {"target_session_attrs", "read-write"},
      {"application_name", "tictactoe"}, {"dbname", url.c_str()},
      {"client_encoding", "UTF8"},       {nullptr, nullptr}};
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : settings) {
    keys.push_back(key);
    values.push_back(value);
  }
  PostgresConnection opened(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1),
                            timeout);
  PGconn* connection = opened.connection_.get();
  if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, 1) != 0 ||
      PQenterPipelineMode(connection) != 1) {
    const absl::Status error = opened.LastError();
    // libpq checks the options' values only now, and has no code for a bad one.
    const bool bad_option = absl::StartsWith(error.message(), "invalid ");
    return bad_option ? absl::InvalidArgumentError(error.message()) : error;
  }
  PQsetNoticeReceiver(connection, NoteWarning, opened.gave_up_on_standby_.get());
  // Otherwise one caller's label could fail a whole batch.
  const absl::string_view encoding =
      absl::NullSafeStringView(PQparameterStatus(connection, "server_encoding"));
  if (encoding != "UTF8" && encoding != "SQL_ASCII") {
    return Failure(absl::StrCat("the database's encoding is ", encoding, ", and must be UTF8"));
  }
  RETURN_IF_ERROR(opened.LookForPooler());
  return opened;
}

// A pooler greets its client with a process id of its own making, since no one backend is theirs.
absl::Status PostgresConnection::LookForPooler() {
  RETURN_IF_ERROR(Send("SELECT pg_backend_pid()", {}, [this](const SqlRow& row) {
    pooled_ = row.Integer(0) != PQbackendPID(connection_.get());
  }));
  return Receive();
}

absl::Status PostgresConnection::Prepare(const std::string& sql) {
  if (pooled_) return absl::OkStatus();
  // A plan for a tiny table may read a whole index, and would be kept however the table grew.
  if (const auto now = Stopwatch::now(); now > plans_expire_) {
    plans_expire_ = now + kPlanLifetime;
    RETURN_IF_ERROR(Send("DISCARD PLANS"));
  }
  if (prepared_.contains(sql)) return absl::OkStatus();
  const std::string& name = prepared_[sql].name = absl::StrCat("tictactoe_", ++last_name_);
  unanswered_.push_back({nullptr, sql});
  const int sent = PQsendPrepare(connection_.get(), name.c_str(), sql.c_str(), 0, nullptr);
  return sent == 1 ? absl::OkStatus() : LastError();
}

absl::Status PostgresConnection::Send(const std::string& sql, SqlValues values, RowReader read) {
  std::vector<std::string> texts(values.size());
  std::vector<const char*> pointers(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (std::holds_alternative<std::monostate>(values[i])) continue;
    const auto* integer = std::get_if<int64_t>(&values[i]);
    texts[i] =
        integer ? absl::StrCat(*integer) : std::string(std::get<absl::string_view>(values[i]));
    pointers[i] = texts[i].c_str();
  }
  unanswered_.push_back({std::move(read)});
  // The unnamed statement lasts until the next, so one that is repeated need not be parsed again.
  const char* name = sql == last_sent_ ? "" : nullptr;
  if (const auto found = prepared_.find(sql); found != prepared_.end() && found->second.ready)
    name = found->second.name.c_str();
  const int count = static_cast<int>(values.size());
  const int sent = name ? PQsendQueryPrepared(connection_.get(), name, count, pointers.data(),
                                              nullptr, nullptr, 0)
                        : PQsendQueryParams(connection_.get(), sql.c_str(), count, nullptr,
                                            pointers.data(), nullptr, nullptr, 0);
  last_sent_ = sql;
  return sent == 1 ? absl::OkStatus() : LastError();
}

absl::Status PostgresConnection::Sync() {
  last_sent_.clear();
  sync_times_.push_back(Stopwatch::now());
  if (sync_times_.size() == 1) silent_since_ = sync_times_.front();
  return PQpipelineSync(connection_.get()) == 1 ? absl::OkStatus() : LastError();
}

std::optional<absl::Status> PostgresConnection::Collect(Stopwatch::time_point until) {
  while (true) {
    const absl::StatusOr<bool> has_result = AwaitResult(until);
    if (!has_result.ok()) return Break(has_result.status());
    if (!*has_result) return std::nullopt;
    const Result result(PQgetResult(connection_.get()), PQclear);
    if (!result) continue;  // One statement's results have ended.
    const ExecStatusType kind = PQresultStatus(result.get());
    if (kind == PGRES_PIPELINE_SYNC) break;
    if (kind == PGRES_FATAL_ERROR) {
      // The rest of the message may quote a row.
      const std::string primary(FieldOf(result.get(), PG_DIAG_MESSAGE_PRIMARY));
      if (primary.empty()) return Break(LastError());
      // A server that is closing the connection may say so at any time.
      if (FieldOf(result.get(), PG_DIAG_SEVERITY_NONLOCALIZED) != "ERROR" || unanswered_.empty())
        return Break(Failure(primary));
      error_ = BlamesRows(FieldOf(result.get(), PG_DIAG_SQLSTATE)) ? absl::DataLossError(primary)
                                                                   : Failure(primary);
    }
    const auto [read, prepares] = std::move(unanswered_.front());
    unanswered_.pop_front();
    if (!error_.ok()) {
      prepared_.erase(prepares);
    } else if (!prepares.empty()) {
      prepared_[prepares].ready = true;
    }
    for (int row = 0; read && row < PQntuples(result.get()); ++row)
      read(PostgresRow(result.get(), row));
  }
  shortest_round_trip_ = std::min(shortest_round_trip_, Stopwatch::now() - sync_times_.front());
  sync_times_.pop_front();
  if (*gave_up_on_standby_)
    return Break(Failure("a commit's wait for the synchronous standby was cancelled"));
  return std::exchange(error_, absl::OkStatus());
}

absl::Status PostgresConnection::Receive() {
  RETURN_IF_ERROR(Sync());
  return *Collect();
}

bool PostgresConnection::ClosedByServer() const { return Poll(POLLIN, {}); }

absl::StatusOr<std::vector<std::string>> PostgresConnection::Notifications(
    std::chrono::milliseconds wait) {
  std::vector<std::string> payloads;
  const auto collect = [&] {
    while (PGnotify* notification = PQnotifies(connection_.get())) {
      payloads.emplace_back(notification->extra);
      PQfreemem(notification);
    }
  };
  collect();
  if (!payloads.empty() || !Poll(POLLIN, wait)) return payloads;
  if (PQconsumeInput(connection_.get()) != 1) return LastError();
  collect();
  return payloads;
}

bool PostgresConnection::Poll(short events, std::chrono::milliseconds wait) const {
  pollfd socket{PQsocket(connection_.get()), events};
  int ready = 0;
  do {
    ready = poll(&socket, 1, static_cast<int>(wait.count()));
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

absl::StatusOr<bool> PostgresConnection::AwaitResult(Stopwatch::time_point until) {
  PGconn* connection = connection_.get();
  while (PQstatus(connection) == CONNECTION_OK) {
    if (PQisBusy(connection) == 0) return true;
    const int unsent = PQflush(connection);
    if (unsent < 0) break;
    if (PQisBusy(connection) == 0) continue;  // Flushing reads too.
    const Stopwatch::time_point give_up = silent_since_ + timeout_;
    const Stopwatch::time_point now = Stopwatch::now();
    const Stopwatch::duration wait = std::max(std::min(until, give_up), now) - now;
    if (!Poll(unsent > 0 ? POLLIN | POLLOUT : POLLIN,
              std::chrono::ceil<std::chrono::milliseconds>(wait))) {
      if (until < give_up) return false;
      return Failure(absl::StrCat("PostgreSQL didn't answer within ", timeout_.count(), " s"));
    }
    silent_since_ = Stopwatch::now();
    if (PQconsumeInput(connection) != 1) break;
  }
  return LastError();
}

absl::Status PostgresConnection::LastError() const {
  return Failure(PQerrorMessage(connection_.get()));
}

absl::Status PostgresConnection::Break(const absl::Status& cause) {
  broken_ = true;
  return cause;
}

}  // namespace tictactoe::service
