#include <algorithm>

#include "absl/strings/str_cat.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

// One condition of a listing. Each has an index that gives its games in order of key.
struct Filter {
  std::optional<std::string> label_name;  // Without one, `value` is a state.
  std::string value;
  GameKey lowest_in_reach = 0;  // 0 if a bounded walk gets to its last game.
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

  // Selects the key that reading ListQuery::kMaxSteps of the filter's games gets down to.
  std::string LowestInReach(const Filter& filter, GameKey below, const std::string& also = "") {
    return absl::StrCat("SELECT game_key", From(&filter, below), also,
                        " ORDER BY game_key DESC LIMIT 1 OFFSET ", ListQuery::kMaxSteps);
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

// Walks the index of the rarest condition, and looks the others up.
class List final : public JobWithResult<Listing> {
 public:
  List(const ListQuery& query, bool avoid_rows, Callback<Listing> done)
      : JobWithResult(Priority::kBackground,
                      /*job_cost=*/512 * (1 + static_cast<int>(query.labels.size())),
                      std::move(done)),
        below_(query.below),
        limit_(query.limit),
        avoid_rows_(avoid_rows) {
    for (const auto& [name, value] : query.labels)
      filters_.push_back({EncodeText(name), EncodeText(value)});
    if (query.state && (filters_.empty() || !avoid_rows))
      filters_.push_back({{}, std::string(NameOf(*query.state, kStateNames))});
  }

  void Prepare(Batch& batch) override {
    for (Filter& filter : filters_) {
      filter.lowest_in_reach = 0;
      if (filters_.size() == 1) continue;
      Statement statement;
      // A state is common, so its walk is the slow one. It is skipped if any label is rare.
      std::string unless_rare;
      for (const Filter& label : filters_) {
        if (filter.label_name || !label.label_name) continue;
        unless_rare += " AND (" + statement.LowestInReach(label, below_) + ") IS NOT NULL";
      }
      const std::string sql = statement.LowestInReach(filter, below_, unless_rare);
      batch.database.Query(sql, statement.values(), [&filter](const SqlRow& row) {
        filter.lowest_in_reach = row.Integer(0);
      });
    }
  }

  void Run(Batch& batch) override {
    Listing& listing = result_.emplace();
    Statement statement;
    std::string sql;
    if (!filters_.empty()) {
      const Filter& walked = *std::ranges::min_element(filters_, {}, &Filter::lowest_in_reach);
      if (walked.lowest_in_reach > 0) listing.next_below = walked.lowest_in_reach;
      sql = "SELECT game_key" + statement.From(&walked, below_);
      sql += " AND game_key >= " + statement.Bind(walked.lowest_in_reach);
      for (const Filter& filter : filters_) {
        if (&filter != &walked) sql += statement.And(filter);
      }
    } else if (avoid_rows_) {
      for (const absl::string_view state : kStateNames) {
        absl::StrAppend(&sql, sql.empty() ? "" : " UNION ALL ", "SELECT game_key",
                        statement.From(nullptr, below_), " AND state = '", state, "'");
      }
    } else {
      sql = "SELECT game_key" + statement.From(nullptr, below_);
    }
    sql += " ORDER BY game_key DESC LIMIT " + statement.Bind(int64_t{limit_} + 1);
    batch.database.Query(sql, statement.values(), [this, &listing](const SqlRow& row) {
      if (std::ssize(listing.keys) < limit_) return listing.keys.push_back(row.Integer(0));
      listing.next_below = listing.keys.back();
    });
  }

 private:
  std::vector<Filter> filters_;
  const GameKey below_;
  const int limit_;
  const bool avoid_rows_;
};

class FindDue final : public JobWithResult<std::vector<DueGame>> {
 public:
  FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done)
      : JobWithResult(Priority::kSweep, query.limit, std::move(done)), query_(query) {}

  void Prepare(Batch& batch) override {
    const bool by_deadline = query_.index == DueQuery::Index::kDeadline;
    const char* bound = by_deadline ? "deadline_bound_us" : "activity_bound_us";
    const std::string sql = absl::StrCat(
        "SELECT ", bound, ", game_key FROM tictactoe_games WHERE ",
        by_deadline ? "" : "deadline_bound_us IS NULL AND ", bound, " < $1 AND ", bound,
        " >= $2 AND (", bound, " > $2 OR game_key > $3) ORDER BY ", bound, ", game_key LIMIT $4");
    result_.emplace();
    batch.database.Query(sql,
                         {SqlTime(query_.before), SqlTime(query_.after.bound), query_.after.key,
                          int64_t{query_.limit}},
                         [this](const SqlRow& row) {
                           result_->push_back({Time(Duration(row.Integer(0))), row.Integer(1)});
                         });
  }

 private:
  const DueQuery query_;
};

}  // namespace

std::unique_ptr<Job> ListJob(const ListQuery& query, bool avoid_rows, Callback<Listing> done) {
  return std::make_unique<List>(query, avoid_rows, std::move(done));
}

std::unique_ptr<Job> FindDueJob(const DueQuery& query, Callback<std::vector<DueGame>> done) {
  return std::make_unique<FindDue>(query, std::move(done));
}

}  // namespace tictactoe::service
