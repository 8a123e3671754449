#include "service/store/sql/schema.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace tictactoe::service {
namespace {

// Element n takes the tables from version n to n + 1. Add to the end, and never edit one that is
// released.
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
    // A backup of version 1 that is restored over these tables leaves the newer ones in place.
    R"(
ALTER TABLE tictactoe_games ADD COLUMN outage_grace_us BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN gravity INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN renju INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN illegal_move_loses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tictactoe_games ADD COLUMN opening TEXT NOT NULL DEFAULT '';
ALTER TABLE tictactoe_games ADD COLUMN note TEXT NOT NULL DEFAULT '';
ALTER TABLE tictactoe_games ADD COLUMN illegal_row INTEGER;
ALTER TABLE tictactoe_games ADD COLUMN illegal_col INTEGER;
DROP TABLE IF EXISTS tictactoe_deleted;
CREATE TABLE tictactoe_deleted (game_key BIGINT NOT NULL PRIMARY KEY) {keyed_table})",
};

constexpr absl::string_view kNul("\0", 1);

}  // namespace

int LatestSchemaVersion() { return static_cast<int>(std::size(kMigrations)); }

int64_t FormatFor(const GameRecord& record) {
  const Rules& rules = record.rules;
  const bool needs_two = rules.gravity || rules.renju || rules.illegal_move_loses ||
                         !rules.opening.empty() || rules.clock.outage_grace > Duration::zero();
  return needs_two ? 2 : 1;
}

int64_t FormatFor(const GameLog& entries) {
  const bool needs_two = (entries.ending && entries.ending->reason > EndReason::kTimeout) ||
                         std::ranges::any_of(entries.moves, &PlayedMove::takes_back);
  return needs_two ? 2 : 1;
}

absl::Status Migrate(Database& database, int64_t version, const Dialect& dialect) {
  if (version < 0 || version > LatestSchemaVersion()) {
    return absl::FailedPreconditionError(
        absl::StrCat("its schema is version ", version, ", and this server knows only up to ",
                     LatestSchemaVersion(), ": use a newer server"));
  }
  for (const char* migration : absl::MakeSpan(kMigrations).subspan(version)) {
    const std::string script = absl::StrReplaceAll(
        migration,
        {{"{generated_key}", dialect.generated_key}, {"{keyed_table}", dialect.keyed_table}});
    for (const absl::string_view statement : absl::StrSplit(script, ';')) {
      database.Execute(std::string(statement));
    }
  }
  return absl::OkStatus();
}

std::string EncodeText(absl::string_view text) {
  return absl::StrReplaceAll(text, {{kNul, "\0010"}, {"\001", "\0011"}});
}

std::string DecodeText(absl::string_view stored) {
  return absl::StrReplaceAll(stored, {{"\0010", kNul}, {"\0011", "\001"}});
}

}  // namespace tictactoe::service
