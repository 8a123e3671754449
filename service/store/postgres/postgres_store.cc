#include "service/store/open_store.h"

#include <random>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "service/base/status_macros.h"
#include "service/base/thread_pool.h"
#include "service/store/postgres/postgres_database.h"
#include "service/store/postgres/postgres_url.h"
#include "service/store/sql/migration.h"
#include "service/store/sql/sql_store.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr std::chrono::seconds kTimeout{3};
constexpr std::chrono::seconds kMigrationTimeout{600};
constexpr std::chrono::milliseconds kListenerPause{100};
constexpr std::chrono::milliseconds kPollPause{200};  // Without notifications.
constexpr int64_t kMigrationLock = 0x746963746163;    // "tictac"
constexpr Dialect kPostgresDialect{
    .generated_key = "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
    .keyed_table = "",
    // A table with no key needs a replica identity, or a publication forbids changing its rows.
    .mark_as_ours =
        "CREATE TABLE IF NOT EXISTS tictactoe_schema AS SELECT 0 AS version;"
        "ALTER TABLE tictactoe_schema REPLICA IDENTITY FULL;"
        "ALTER TABLE tictactoe_probe REPLICA IDENTITY FULL",
    .set_version = "UPDATE tictactoe_schema SET version = ",
    .columns_of =
        "SELECT attname FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0"
        " AND NOT attisdropped ORDER BY attnum",
    .last_key =
        "SELECT pg_sequence_last_value(pg_get_serial_sequence('tictactoe_games', 'game_key'))",
    .set_last_key = "SELECT setval(pg_get_serial_sequence('tictactoe_games', 'game_key'), $1)",
    .own_keys = "OVERRIDING SYSTEM VALUE"};

// Returns whether a schema on the search_path has our tables. If so, the transaction sees only that
// schema from here on, so that a migration adds its tables beside the others.
bool UseSchemaWithTables(Database& database) {
  std::optional<std::string> schema;
  database.Query(
      "SELECT schemaname, current_schema() FROM pg_tables WHERE tablename = 'tictactoe_schema'"
      " AND schemaname = ANY(current_schemas(false))"
      " ORDER BY array_position(current_schemas(false), schemaname) LIMIT 1",
      {}, [&](const SqlRow& row) {
        schema = std::string(row.Text(0));
        if (row.Text(0) == row.Text(1)) return;
        Log(LogLevel::kWarning, "store_schema",
            {{"schema", row.Text(0)},
             {"first_on_search_path", row.Text(1)},
             {"advice", "using the tables of a later schema; name only one on the search_path"}});
      });
  database.Await();
  if (schema)
    database.Execute("SELECT set_config('search_path', quote_ident($1), true)", {*schema});
  return schema.has_value();
}

// Gives the schema's version. The transaction must hold kMigrationLock.
absl::StatusOr<int64_t> Recognise(Database& database) {
  if (!UseSchemaWithTables(database)) return 0;
  const int64_t version = database.ReadInteger("SELECT version FROM tictactoe_schema");
  RETURN_IF_ERROR(CheckSchemaVersion(version));
  return version;
}

// Fails the transaction if a server is running, and else keeps servers away until it ends.
//
// Every server of every version reads this table several times a second, so one that is running
// soon waits for the lock. That shows it even through a pooler, and holds it up for only a moment.
void LockTablesIfUnused(Database& database, absl::string_view complaint) {
  database.Execute(absl::StrCat(R"(DO $$ BEGIN
    SET LOCAL lock_timeout = '1500ms';
    LOCK TABLE tictactoe_games;
    FOR look IN 1..75 LOOP
      PERFORM pg_sleep(0.02);
      IF EXISTS (SELECT FROM pg_locks WHERE NOT granted AND relation = 'tictactoe_games'::regclass
                 AND pg_backend_pid() = ANY(pg_blocking_pids(pid))) THEN
        RAISE lock_not_available;
      END IF;
    END LOOP;
  EXCEPTION WHEN lock_not_available THEN RAISE ')",
                                complaint, "'; END $$"));
}

absl::Status CreateOrMigrate(const std::string& url) {
  PostgresDatabase database(url, "", kMigrationTimeout);
  return Migrate(database, kPostgresDialect, [&]() -> absl::StatusOr<int64_t> {
    database.Begin(Database::Access::kWrite);
    database.Execute("SELECT pg_advisory_xact_lock($1)", {kMigrationLock});
    ASSIGN_OR_RETURN(const int64_t version, Recognise(database));
    if (version > 0 && version < LatestSchemaVersion()) {
      LockTablesIfUnused(database,
                         "its tables need migrating, but an older server or some query is using "
                         "them; stop every older server first");
    }
    return version;
  });
}

// Returns when the connection breaks or `stop` is requested.
void ListenForChanges(const std::string& url, const std::string& own_name,
                      const Store::Listener& listener, const std::stop_token& stop) {
  absl::StatusOr<PostgresConnection> connection = PostgresConnection::Open(url, kTimeout);
  if (!connection.ok() || !connection->Send(absl::StrCat("LISTEN ", kChangesChannel)).ok() ||
      !connection->Receive().ok()) {
    return;
  }
  listener(std::nullopt);  // Whatever was announced before now has been missed.
  while (!stop.stop_requested()) {
    const auto payloads = connection->Notifications(kListenerPause);
    if (!payloads.ok()) return;
    for (const std::string& payload : *payloads) {
      const std::vector<absl::string_view> words = absl::StrSplit(payload, ' ');
      if (words[0] == own_name) continue;
      for (const absl::string_view id : absl::MakeSpan(words).subspan(1)) listener(id);
    }
  }
}

}  // namespace

OpenedStore OpenPostgresStore(const std::string& url, const StoreOptions& options) {
  RETURN_IF_ERROR(DescribePostgresUrl(url).status());
  RETURN_IF_ERROR(CreateOrMigrate(url));
  std::random_device random;
  const std::string name = options.notifies ? absl::StrCat(random(), "-", random()) : "";
  const auto subscribe = [url, name, polls = !options.notifies](const Store::Listener& listener) {
    if (polls) return RunEvery(kPollPause, [listener] { listener(std::nullopt); });
    return std::jthread([url, name, listener](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(kListenerPause))
        ListenForChanges(url, name, listener, stop);
    });
  };
  return NewSqlStore(std::make_unique<PostgresDatabase>(url, name, kTimeout),
                     std::make_unique<PostgresDatabase>(url, name, kTimeout), subscribe, options);
}

absl::StatusOr<LockedDatabase> LockPostgres(const std::string& url) {
  RETURN_IF_ERROR(DescribePostgresUrl(url).status());
  auto database = std::make_unique<PostgresDatabase>(url, "", kMigrationTimeout);
  // Unlike a starting server, a copy doesn't wait for the lock, which its own other side may hold.
  database->Begin(Database::Access::kWrite);
  if (database->ReadInteger(
          absl::StrCat("SELECT 1 WHERE NOT pg_try_advisory_xact_lock(", kMigrationLock, ")")) == 1)
    return absl::FailedPreconditionError("a copy or a migration is using it");
  ASSIGN_OR_RETURN(const int64_t version, Recognise(*database));
  if (version > 0)
    LockTablesIfUnused(*database, "a server, or some query, is using its tables; stop that first");
  if (database->HasFailed()) return database->End();
  return LockedDatabase{std::move(database), version, kPostgresDialect};
}

}  // namespace tictactoe::service
