#include "service/store/sql/copy.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/base/status_macros.h"
#include "service/store/sql/migration.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr int kRowsInPage = 2000;
// SQLite's time to prepare a statement grows with the square of this.
constexpr size_t kValuesInInsert = 2000;

struct Table {
  const char* name;
  const char* key;  // The primary key, which must be the table's first columns.
  int key_columns;
  int since_version;
};

constexpr Table kTables[] = {{"tictactoe_games", "game_key", 1, 1},
                             {"tictactoe_entries", "game_key, number", 2, 1},
                             {"tictactoe_labels", "game_key, name", 2, 1},
                             {"tictactoe_deleted", "game_key", 1, 2},
                             {"tictactoe_feed", "id", 1, 2},
                             {"tictactoe_heartbeat", "id", 1, 3},
                             {"tictactoe_outages", "number", 1, 3}};

int64_t CountRows(Database& database, const Table& table) {
  return database.ReadInteger(absl::StrCat("SELECT count(*) FROM ", table.name));
}

std::vector<std::string> ColumnNames(LockedDatabase& locked, const Table& table) {
  std::vector<std::string> names;
  locked.database->Query(locked.dialect.columns_of, {table.name},
                         [&](const SqlRow& row) { names.emplace_back(row.Text(0)); });
  locked.database->Await();
  return names;
}

// "($1, $2), ($3, $4)"
std::string Tuples(size_t values, size_t width) {
  std::string tuples = "(";
  for (size_t i = 0; i < values; ++i) {
    if (i > 0) tuples += i % width == 0 ? "), (" : ", ";
    absl::StrAppend(&tuples, "$", i + 1);
  }
  return tuples + ")";
}

void AddAsText(const SqlRow& row, int columns, ValueList& values) {
  for (int i = 0; i < columns; ++i) {
    if (row.IsNull(i)) {
      values.Add(SqlValue());
    } else {
      values.Add(std::string(row.Text(i)));
    }
  }
}

absl::Status WithSide(absl::string_view side, const absl::Status& status) {
  return {status.code(), absl::StrCat("the ", side, ": ", status.message())};
}

// Values travel as text, which both databases convert to the column's type. The copying stops
// early if either database fails. Only the target's failure is returned.
absl::Status CopyTable(LockedDatabase& source, LockedDatabase& target, const Table& table,
                       int64_t& rows_done, int64_t all_rows) {
  // A column that an older source lacks has a default that suits its rows, or is backfilled.
  std::vector<std::string> columns = ColumnNames(target, table);
  std::erase_if(columns, [known = ColumnNames(source, table)](const std::string& name) {
    return std::ranges::find(known, name) == known.end();
  });
  const size_t width = columns.size();
  const std::string names = absl::StrJoin(columns, ", ");
  const std::string insert = absl::StrCat("INSERT INTO ", table.name, " (", names, ") ",
                                          target.dialect.own_keys, " VALUES ");
  for (auto last_page = std::make_unique<ValueList>(); width > 0;) {
    const SqlValues before = last_page->values();
    const SqlValues last_key =
        before.empty() ? before : before.last(width).first(table.key_columns);
    const std::string after_it = before.empty() ? ""
                                                : absl::StrCat(" WHERE (", table.key, ") > ",
                                                               Tuples(last_key.size(), width));
    auto page = std::make_unique<ValueList>();
    source.database->Query(
        absl::StrCat("SELECT ", names, " FROM ", table.name, after_it, " ORDER BY ", table.key,
                     " LIMIT ", kRowsInPage),
        last_key, [&](const SqlRow& row) { AddAsText(row, static_cast<int>(width), *page); });
    source.database->Await();
    for (SqlValues rest = page->values(); !rest.empty();) {
      const SqlValues rows = rest.subspan(0, kValuesInInsert / width * width);
      target.database->Execute(insert + Tuples(rows.size(), width), rows);
      rest.remove_prefix(rows.size());
    }
    const SqlValues copied = page->values();
    if (copied.empty()) break;
    if (target.database->HasFailed()) {
      const auto key_of = [](SqlValues row) { return std::get<absl::string_view>(row.front()); };
      return WithSide(absl::StrCat("target, at ", table.name, " with ", columns.front(), " ",
                                   key_of(copied), " to ", key_of(copied.last(width))),
                      target.database->End());
    }
    const int64_t before_page = std::exchange(rows_done, rows_done + copied.size() / width);
    LogProgress("copying", before_page, rows_done, all_rows);
    last_page = std::move(page);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int64_t> CopyTables(LockedDatabase source, LockedDatabase target) {
  if (target.version > 0 && CountRows(*target.database, kTables[0]) > 0)
    return absl::FailedPreconditionError("the target already holds games, and must be empty");
  UpgradeSchema(*target.database, target.version, target.dialect);

  const auto in_source = [&](const Table& table) { return table.since_version <= source.version; };
  // The newest games may have been deleted, and their keys must stay used.
  const int64_t last_key = source.database->ReadInteger(source.dialect.last_key);
  const int64_t games = CountRows(*source.database, kTables[0]);
  int64_t rows = 0, all_rows = 0;
  for (const Table& table : kTables)
    all_rows += in_source(table) ? CountRows(*source.database, table) : 0;
  for (const Table& table : kTables) {
    target.database->Execute(absl::StrCat("DELETE FROM ", table.name));
    if (in_source(table)) RETURN_IF_ERROR(CopyTable(source, target, table, rows, all_rows));
  }
  if (last_key > 0) target.database->Execute(target.dialect.set_last_key, {last_key});
  Backfill(*target.database, source.version);

  RETURN_IF_ERROR(WithSide("source", source.database->End()));
  if (rows != all_rows && !target.database->HasFailed())
    return absl::DataLossError(
        absl::StrCat("the source is damaged: it gave ", rows, " of its ", all_rows, " rows"));
  RETURN_IF_ERROR(WithSide("target", target.database->End()));
  return games;
}

}  // namespace tictactoe::service
