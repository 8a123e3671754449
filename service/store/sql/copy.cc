#include "service/store/sql/copy.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {
namespace {

constexpr int kRowsInPage = 2000;
// SQLite's time to prepare a statement grows with the square of this.
constexpr size_t kValuesInInsert = 2000;

struct Table {
  const char* name;
  const char* key;  // Its first columns.
  int key_columns;
  int since_version;
  bool holds_games = true;
};

constexpr Table kTables[] = {{"tictactoe_games", "game_key", 1, 1},
                             {"tictactoe_entries", "game_key, number", 2, 1},
                             {"tictactoe_labels", "game_key, name", 2, 1},
                             {"tictactoe_deleted", "game_key", 1, 2, false},
                             {"tictactoe_feed", "id", 1, 2, false}};

int64_t CountRows(Database& database, const Table& table) {
  return database.ReadInteger(absl::StrCat("SELECT count(*) FROM ", table.name));
}

std::vector<std::string> ColumnsOf(HeldDatabase& held, const Table& table) {
  std::vector<std::string> names;
  held.database->Query(held.dialect.columns_of, {table.name},
                       [&](const SqlRow& row) { names.emplace_back(row.Text(0)); });
  held.database->Await();
  return names;
}

// "($1, $2), ($3, $4)"
std::string Tuples(size_t values, size_t width) {
  std::string tuples = "(";
  for (size_t i = 0; i < values; ++i)
    absl::StrAppend(&tuples, i == 0 ? "$" : i % width == 0 ? "), ($" : ", $", i + 1);
  return tuples + ")";
}

absl::Status Blaming(absl::string_view side, const absl::Status& status) {
  return {status.code(), absl::StrCat("the ", side, ": ", status.message())};
}

// Values travel as text, which both databases convert to the column's type. It stops early if
// either database fails, and reports the target's failure.
absl::Status CopyTable(HeldDatabase& source, HeldDatabase& target, const Table& table,
                       const std::function<void(int64_t rows)>& on_page) {
  // Migrations only add columns, whose defaults suit older rows.
  std::vector<std::string> columns = ColumnsOf(target, table);
  std::erase_if(columns, [known = ColumnsOf(source, table)](const std::string& name) {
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
    source.database->Query(absl::StrCat("SELECT ", names, " FROM ", table.name, after_it,
                                        " ORDER BY ", table.key, " LIMIT ", kRowsInPage),
                           last_key, [&](const SqlRow& row) {
                             for (int i = 0; i < std::ssize(columns); ++i)
                               row.IsNull(i) ? page->Add(SqlValue())
                                             : page->Add(std::string(row.Text(i)));
                           });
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
      return Blaming(absl::StrCat("target, at ", table.name, " with ", columns.front(), " ",
                                  key_of(copied), " to ", key_of(copied.last(width))),
                     target.database->End());
    }
    on_page(static_cast<int64_t>(copied.size() / width));
    last_page = std::move(page);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int64_t> CopyTables(HeldDatabase source, HeldDatabase target,
                                   const CopyProgress& progress) {
  for (const Table& table : kTables) {
    if (target.version > 0 && table.holds_games && CountRows(*target.database, table) > 0)
      return absl::FailedPreconditionError("the target already holds games, and must be empty");
  }
  if (target.version < LatestSchemaVersion())
    target.dialect.upgrade(*target.database, target.version);

  const auto in_source = [&](const Table& table) { return table.since_version <= source.version; };
  // The newest games may have been deleted, and their keys must stay used.
  const int64_t last_key = source.database->ReadInteger(source.dialect.last_key);
  const int64_t games = CountRows(*source.database, kTables[0]);
  int64_t rows = 0, all_rows = 0;
  for (const Table& table : kTables)
    all_rows += in_source(table) ? CountRows(*source.database, table) : 0;
  for (const Table& table : kTables) {
    if (!in_source(table)) continue;
    target.database->Execute(absl::StrCat("DELETE FROM ", table.name));
    const auto on_page = [&](int64_t more) { progress(rows += more, all_rows); };
    if (absl::Status copied = CopyTable(source, target, table, on_page); !copied.ok())
      return copied;
  }
  if (last_key > 0) target.database->Execute(target.dialect.set_last_key, {last_key});

  if (absl::Status read = source.database->End(); !read.ok()) return Blaming("source", read);
  if (rows != all_rows && !target.database->HasFailed())
    return absl::DataLossError(
        absl::StrCat("the source is damaged: it gave ", rows, " of its ", all_rows, " rows"));
  if (absl::Status written = target.database->End(); !written.ok())
    return Blaming("target", written);
  return games;
}

}  // namespace tictactoe::service
