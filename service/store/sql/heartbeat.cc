#include "service/store/sql/heartbeat.h"

#include "service/store/sql/columns.h"

namespace tictactoe::service {
namespace {

constexpr std::chrono::minutes kSavePeriod{1};

// Only PostgreSQL is shared, and so asked for its time.
constexpr char kDatabaseTime[] = "CAST(extract(epoch FROM clock_timestamp()) * 1000000 AS BIGINT)";

}  // namespace

void ProbeTables(Database& database) {
  // The statements need the locks and the privileges of a write.
  for (const char* table :
       {"games", "entries", "labels", "deleted", "feed", "heartbeat", "outages"})
    database.Execute(absl::StrCat("DELETE FROM tictactoe_", table, " WHERE 1 = 0"));
}

SqlHeartbeat::SqlHeartbeat(bool shared, std::function<Time()> now)
    : shared_(shared), now_(now || shared ? std::move(now) : WallClock) {}

void SqlHeartbeat::Send(Database& database, const HeartbeatRequest& request, Heartbeat& beat) {
  ProbeTables(database);
  const std::optional<Time> now = now_ ? std::optional(now_()) : std::nullopt;
  const bool failed = failed_.exchange(false);
  saving_ = shared_ || request.is_last || failed || !last_ || IsOutage(*last_, *now) ||
            *now >= last_saved_ + kSavePeriod;
  if (saving_) {
    SendSave(database, now, beat);
    SendInsertOfOutage(database, request.latest_known_outage, failed);
  } else {
    beat.time = *now;
  }
  database.Query(
      "SELECT " + ColumnsOf<Outage>() + " FROM tictactoe_outages WHERE number > $1 ORDER BY number",
      {int64_t{request.latest_known_outage}}, [&beat](const SqlRow& row) {
        if (const auto outage = ColumnReader(row).Read<Outage>())
          beat.new_outages.push_back(*outage);
      });
}

void SqlHeartbeat::OnCommitted(const Heartbeat& beat) {
  last_ = beat.time;
  if (saving_) last_saved_ = beat.time;
}

void SqlHeartbeat::SendSave(Database& database, std::optional<Time> now, Heartbeat& beat) {
  ValueList values;
  const std::string time = now ? values.Bind(now->time_since_epoch().count()) : kDatabaseTime;
  const std::string previous =
      last_ && !shared_ ? values.Bind(last_->time_since_epoch().count()) : "heartbeat.time_us";
  // The update reads the database's clock once it has the row's lock, so heartbeats are in order.
  database.Query(
      absl::StrCat("INSERT INTO tictactoe_heartbeat AS heartbeat (id, time_us) VALUES (1, ", time,
                   ") ON CONFLICT (id) DO UPDATE SET previous_us = ", previous,
                   ", time_us = ", time, " RETURNING time_us"),
      values.values(), [&beat](const SqlRow& row) { beat.time = Time(Duration(row.Integer(0))); });
}

void SqlHeartbeat::SendInsertOfOutage(Database& database, int latest_known_outage, bool failed) {
  const SqlValue before_failure = failed && last_ ? last_->time_since_epoch().count() : SqlValue();
  // A failover may have lost outages that servers know, and their numbers must not be used again.
  // The first two conditions are IsOutage.
  database.Execute(
      "INSERT INTO tictactoe_outages SELECT 1 + (SELECT coalesce(max(number), $1) FROM"
      " tictactoe_outages WHERE number > $1), previous_us, time_us FROM tictactoe_heartbeat"
      " WHERE id = 1 AND (time_us < previous_us OR time_us - previous_us >= $2"
      " OR previous_us = $3)",
      {int64_t{latest_known_outage}, kShortestOutage.count(), before_failure});
}

}  // namespace tictactoe::service
