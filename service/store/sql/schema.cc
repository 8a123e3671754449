#include "service/store/sql/schema.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace tictactoe::service {
namespace {

// Element n takes the tables from version n to n + 1. Add to the end, and never edit one that is
// released. An older backup that is restored over these tables leaves the newer ones in place, so
// a migration drops a table before it creates it.
constexpr const char* kMigrations[] = {
    R"(
CREATE TABLE tictactoe_games (
  game_key {generated_key},
  game_id TEXT NOT NULL UNIQUE,
  format INTEGER NOT NULL,
  row_count INTEGER NOT NULL,
  col_count INTEGER NOT NULL,
  win_length INTEGER NOT NULL,
  exact_length INTEGER NOT NULL,
  turn_order TEXT NOT NULL,
  per_move_us BIGINT NOT NULL,
  total_us BIGINT NOT NULL,
  increment_us BIGINT NOT NULL,
  start_delay_us BIGINT NOT NULL,
  seat_hash_1 TEXT,
  seat_hash_2 TEXT,
  create_time_us BIGINT NOT NULL,
  state TEXT NOT NULL,
  deadline_bound_us BIGINT,
  activity_bound_us BIGINT NOT NULL
);
CREATE INDEX tictactoe_games_by_state ON tictactoe_games (state, game_key);
CREATE INDEX tictactoe_games_by_deadline ON tictactoe_games (deadline_bound_us)
  WHERE deadline_bound_us IS NOT NULL;
CREATE INDEX tictactoe_games_by_activity ON tictactoe_games (activity_bound_us)
  WHERE deadline_bound_us IS NULL;
CREATE TABLE tictactoe_entries (
  game_key BIGINT NOT NULL,
  number INTEGER NOT NULL,
  kind TEXT NOT NULL,
  player SMALLINT NOT NULL,
  row_index SMALLINT,
  col_index SMALLINT,
  time_us BIGINT NOT NULL,
  PRIMARY KEY (game_key, number)
) {keyed_table};
CREATE TABLE tictactoe_labels (
  game_key BIGINT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (game_key, name)
) {keyed_table};
CREATE INDEX tictactoe_labels_by_value ON tictactoe_labels (name, value, game_key);
CREATE TABLE tictactoe_probe (filler TEXT NOT NULL))",
    R"(
ALTER TABLE tictactoe_games ADD COLUMN outage_grace_us BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN gravity INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN renju INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN illegal_move_loses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN opening TEXT NOT NULL DEFAULT '';
ALTER TABLE tictactoe_games ADD COLUMN note TEXT NOT NULL DEFAULT '';
ALTER TABLE tictactoe_games ADD COLUMN illegal_row INTEGER;
ALTER TABLE tictactoe_games ADD COLUMN illegal_col INTEGER;
ALTER TABLE tictactoe_games ADD COLUMN player_1 TEXT;
ALTER TABLE tictactoe_games ADD COLUMN player_2 TEXT;
ALTER TABLE tictactoe_games ADD COLUMN watch_hash TEXT;
ALTER TABLE tictactoe_games ADD COLUMN end_reason TEXT;
ALTER TABLE tictactoe_games ADD COLUMN end_time_us BIGINT;
ALTER TABLE tictactoe_games ADD COLUMN winner SMALLINT;
ALTER TABLE tictactoe_games ADD COLUMN move_count INTEGER;
ALTER TABLE tictactoe_games ADD COLUMN taken_back INTEGER;
ALTER TABLE tictactoe_games ADD COLUMN winning_line TEXT;
ALTER TABLE tictactoe_games ADD COLUMN last_cell TEXT;
ALTER TABLE tictactoe_games ADD COLUMN time_left_1_us BIGINT;
ALTER TABLE tictactoe_games ADD COLUMN time_left_2_us BIGINT;
ALTER TABLE tictactoe_games ADD COLUMN feed_position BIGINT;
ALTER TABLE tictactoe_games ADD COLUMN placed_late INTEGER NOT NULL DEFAULT 1;
CREATE INDEX tictactoe_games_by_player_1 ON tictactoe_games (player_1, game_key)
  WHERE player_1 IS NOT NULL;
CREATE INDEX tictactoe_games_by_player_2 ON tictactoe_games (player_2, game_key)
  WHERE player_2 IS NOT NULL;
CREATE INDEX tictactoe_games_by_position ON tictactoe_games (feed_position)
  WHERE feed_position <> 0;
CREATE INDEX tictactoe_games_unplaced ON tictactoe_games (activity_bound_us)
  WHERE feed_position IS NULL OR (state <> 'in_progress' AND end_reason IS NULL);
DROP TABLE IF EXISTS tictactoe_feed;
CREATE TABLE tictactoe_feed (id INTEGER NOT NULL PRIMARY KEY, last_position BIGINT NOT NULL);
INSERT INTO tictactoe_feed VALUES (1, 0);
DROP TABLE IF EXISTS tictactoe_deleted;
CREATE TABLE tictactoe_deleted (game_key BIGINT NOT NULL PRIMARY KEY) {keyed_table})",
    R"(
DROP INDEX tictactoe_games_unplaced;
ALTER TABLE tictactoe_games DROP COLUMN placed_late;
ALTER TABLE tictactoe_games DROP COLUMN format;
ALTER TABLE tictactoe_games ADD COLUMN untimed_first_move INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN outages_before INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN bot_level_1 TEXT;
ALTER TABLE tictactoe_games ADD COLUMN bot_seed_1 BIGINT;
ALTER TABLE tictactoe_games ADD COLUMN bot_level_2 TEXT;
ALTER TABLE tictactoe_games ADD COLUMN bot_seed_2 BIGINT;
ALTER TABLE tictactoe_games ADD COLUMN offers TEXT NOT NULL DEFAULT '';
ALTER TABLE tictactoe_entries ADD COLUMN charge_us BIGINT;
ALTER TABLE tictactoe_entries ADD COLUMN next_turn_start_us BIGINT;
ALTER TABLE tictactoe_entries ADD COLUMN outages_before INTEGER;
ALTER TABLE tictactoe_entries ADD COLUMN start_delay_left_us BIGINT;
DROP TABLE IF EXISTS tictactoe_heartbeat;
CREATE TABLE tictactoe_heartbeat (
  id INTEGER NOT NULL PRIMARY KEY,
  time_us BIGINT NOT NULL,
  previous_us BIGINT
);
DROP TABLE IF EXISTS tictactoe_outages;
CREATE TABLE tictactoe_outages (
  number INTEGER NOT NULL PRIMARY KEY,
  start_us BIGINT NOT NULL,
  end_us BIGINT NOT NULL
))",
};

}  // namespace

int LatestSchemaVersion() { return static_cast<int>(std::size(kMigrations)); }

absl::Status CheckSchemaVersion(int64_t version) {
  if (version >= 0 && version <= LatestSchemaVersion()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("its schema is version ", version,
                                                    ", and this server knows only up to ",
                                                    LatestSchemaVersion(), ": use a newer server"));
}

void UpgradeSchema(Database& database, int64_t version, const Dialect& dialect) {
  if (version == LatestSchemaVersion()) return;
  const std::string script = absl::StrReplaceAll(
      absl::StrCat(absl::StrJoin(absl::MakeSpan(kMigrations).subspan(version), ";"), ";",
                   dialect.mark_as_ours, ";", dialect.set_version, LatestSchemaVersion()),
      {{"{generated_key}", dialect.generated_key}, {"{keyed_table}", dialect.keyed_table}});
  for (const absl::string_view statement : absl::StrSplit(script, ';'))
    database.Execute(std::string(statement));
}

}  // namespace tictactoe::service
