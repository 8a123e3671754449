#include "service/store/sql/statements.h"

#include "absl/strings/str_cat.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {
namespace {

// One condition of a listing. Each has an index that gives its games in order of key.
struct Filter {
  std::optional<std::string> label_name;  // Without one, `value` is a state.
  std::string value;
};

// SQL text and its values, built together so that callers' text only ever travels as a value.
class Statement {
 public:
  std::string Bind(SqlValue value) {
    values_.push_back(value);
    return absl::StrCat("$", values_.size());
  }
  SqlValues values() const { return values_; }

  // The filter's games below a key, as `found`. With no filter, all games.
  std::string From(const Filter* filter, GameKey below) {
    const bool by_label = filter != nullptr && filter->label_name;
    std::string sql = absl::StrCat(" FROM ", by_label ? "tictactoe_labels" : "tictactoe_games",
                                   " AS found WHERE game_key < ", Bind(below));
    if (by_label) absl::StrAppend(&sql, " AND name = ", Bind(*filter->label_name));
    if (filter != nullptr) {
      absl::StrAppend(&sql, by_label ? " AND value = " : " AND state = ", Bind(filter->value));
    }
    return sql;
  }

  // A subquery rather than a join, so that no planner can choose to read a whole table.
  std::string And(const Filter& filter) {
    const std::string lookup =
        filter.label_name
            ? "value FROM tictactoe_labels WHERE name = " + Bind(*filter.label_name) + " AND"
            : "state FROM tictactoe_games WHERE";
    return absl::StrCat(" AND (SELECT ", lookup,
                        " game_key = found.game_key) = ", Bind(filter.value));
  }

 private:
  std::vector<SqlValue> values_;
};

// The key that reading ListQuery::kMaxSteps of the filter's games gets down to, or 0 if it
// has no more than that.
GameKey LowestKeyInReach(Database& database, const Filter& filter, GameKey below) {
  Statement statement;
  const std::string sql =
      absl::StrCat("SELECT game_key", statement.From(&filter, below),
                   " ORDER BY game_key DESC LIMIT 1 OFFSET ", ListQuery::kMaxSteps);
  GameKey lowest = 0;
  database.Query(sql, statement.values(), [&](const SqlRow& row) { lowest = row.Integer(0); });
  return lowest;
}

}  // namespace

Listing ListGames(Database& database, const ListQuery& query) {
  std::vector<Filter> filters;
  for (const auto& [name, value] : query.labels) {
    filters.push_back({EncodeLabel(name), EncodeLabel(value)});
  }
  if (query.state) filters.push_back({{}, std::string(NameOf(*query.state, kStateNames))});

  // Walk the index of the rarest condition, and look the others up.
  const Filter* walked = filters.empty() ? nullptr : &filters[0];
  GameKey lowest = filters.size() > 1 ? query.below : 0;
  for (size_t i = 0; i < filters.size() && lowest > 0; ++i) {
    if (const GameKey farther = LowestKeyInReach(database, filters[i], query.below);
        farther < lowest) {
      lowest = farther;
      walked = &filters[i];
    }
  }

  Statement statement;
  std::string sql =
      "SELECT game_key, (SELECT game_id FROM tictactoe_games WHERE game_key = found.game_key)" +
      statement.From(walked, query.below);
  absl::StrAppend(&sql, " AND game_key >= ", statement.Bind(lowest));
  for (const Filter& filter : filters) {
    if (&filter != walked) sql += statement.And(filter);
  }
  absl::StrAppend(&sql, " ORDER BY game_key DESC LIMIT ", statement.Bind(int64_t{query.limit} + 1));

  Listing listing;
  if (lowest > 0) listing.next_below = lowest;
  database.Query(sql, statement.values(), [&](const SqlRow& row) {
    if (std::ssize(listing.games) < query.limit) {
      listing.games.push_back({row.Integer(0), std::string(row.Text(1))});
    } else {
      listing.next_below = listing.games.back().key;
    }
  });
  return listing;
}

std::vector<std::string> FindDueGames(Database& database, const DueQuery& query) {
  std::vector<std::string> ids;
  const auto add = [&](const SqlRow& row) { ids.emplace_back(row.Text(0)); };
  database.Query(
      "SELECT game_id FROM tictactoe_games WHERE deadline_bound_us < $1 AND format <= $2"
      " ORDER BY deadline_bound_us LIMIT $3",
      {SqlTime(query.deadline_before), kGameFormat, int64_t{query.limit}}, add);
  if (!query.inactive_before) return ids;
  database.Query(
      "SELECT game_id FROM tictactoe_games WHERE deadline_bound_us IS NULL"
      " AND activity_bound_us < $1 AND format <= $2 ORDER BY activity_bound_us LIMIT $3",
      {SqlTime(query.inactive_before), kGameFormat, int64_t{query.limit}}, add);
  return ids;
}

}  // namespace tictactoe::service
