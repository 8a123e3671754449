#include <algorithm>

#include "absl/strings/str_cat.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

// One condition of a listing. Each has an index that gives its games in order of key.
struct Filter {
  enum class Kind { kLabel, kPlayer, kState };

  Kind kind;
  std::string value;
  std::string label_name;
  GameKey lowest_in_reach = 0;  // 0 if a bounded walk gets to its last game.
};

using enum Filter::Kind;

std::vector<Filter> LabelFilters(const Labels& labels) {
  std::vector<Filter> filters;
  for (const auto& [name, value] : labels)
    filters.push_back({kLabel, EncodeText(value), EncodeText(name)});
  return filters;
}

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
    const std::string and_below = " AS found WHERE game_key < " + Bind(below);
    if (filter == nullptr) return " FROM tictactoe_games" + and_below;
    const std::string value = Bind(filter->value);
    if (filter->kind == kState)
      return absl::StrCat(" FROM tictactoe_games", and_below, " AND state = ", value);
    if (filter->kind == kPlayer) {
      return absl::StrCat(" FROM (SELECT game_key FROM tictactoe_games WHERE player_1 = ", value,
                          " UNION ALL SELECT game_key FROM tictactoe_games WHERE player_2 = ",
                          value, ")", and_below);
    }
    return absl::StrCat(" FROM tictactoe_labels", and_below, " AND value = ", value,
                        " AND name = ", Bind(filter->label_name));
  }

  // Selects the key that reading ListQuery::kMaxSteps of the filter's games gets down to.
  std::string LowestInReach(const Filter& filter, GameKey below, const std::string& also = "") {
    return absl::StrCat("SELECT game_key", From(&filter, below), also,
                        " ORDER BY game_key DESC LIMIT 1 OFFSET ", ListQuery::kMaxSteps);
  }

  // A subquery rather than a join, so that no planner can choose to read a whole table.
  std::string And(const Filter& filter) {
    const std::string value = Bind(filter.value);
    const std::string lookup =
        filter.kind == kLabel
            ? absl::StrCat("value = ", value,
                           " FROM tictactoe_labels WHERE name = ", Bind(filter.label_name), " AND")
            : absl::StrCat(value, " IN (", filter.kind == kState ? "state" : "player_1, player_2",
                           ") FROM tictactoe_games WHERE");
    return absl::StrCat(" AND (SELECT ", lookup, " game_key = found.game_key)");
  }

 private:
  std::vector<SqlValue> values_;
};

// Walks the index of the rarest condition, and looks the others up.
class List final : public JobWithResult<Listing> {
 public:
  List(const ListQuery& query, bool avoid_rows, Callback<Listing> done)
      : JobWithResult(Priority::kBackground,
                      /*job_cost=*/512 * (1 + static_cast<int>(query.labels.size())) + query.limit,
                      std::move(done)),
        filters_(LabelFilters(query.labels)),
        below_(query.below),
        limit_(query.limit),
        avoid_rows_(avoid_rows) {
    // These two read rows unless theirs is the index that is walked.
    if (!query.player.empty() && (filters_.empty() || !avoid_rows))
      filters_.push_back({kPlayer, EncodeText(query.player)});
    if (query.state && (filters_.empty() || !avoid_rows))
      filters_.push_back({kState, std::string(NameOf(*query.state, kStateNames))});
  }

  void Prepare(Batch& batch) override {
    for (Filter& filter : filters_) {
      filter.lowest_in_reach = 0;
      if (filters_.size() == 1) continue;
      batch.awaits_rows = true;
      Statement statement;
      // A state is common, so its walk is the slow one. It is skipped if another filter is rare.
      std::string unless_rare;
      for (const Filter& other : filters_) {
        if (filter.kind != kState || other.kind == kState) continue;
        unless_rare += " AND (" + statement.LowestInReach(other, below_) + ") IS NOT NULL";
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

// Walks a bounded stretch of the feed, and looks the conditions up.
class SearchFeed final : public JobWithResult<FeedSlice> {
 public:
  SearchFeed(const FeedQuery& query, bool avoid_rows, Callback<FeedSlice> done)
      : JobWithResult(Priority::kBackground,
                      /*job_cost=*/32, std::move(done)),
        filters_(LabelFilters(query.labels)),
        after_(query.after),
        limit_(query.limit) {
    if (!query.player.empty() && !avoid_rows)
      filters_.push_back({kPlayer, EncodeText(query.player)});
    steps_ = filters_.empty() ? limit_ : std::max(limit_, query.steps);
    cost += steps_ * (1 + static_cast<int>(filters_.size())) / 4;
  }

  void Prepare(Batch& batch) override {
    FeedSlice& slice = result_.emplace();
    batch.awaits_rows = true;
    batch.database.Query(
        absl::StrCat("SELECT last_position, (SELECT feed_position", kPlacedAfter,
                     " ORDER BY feed_position LIMIT 1 OFFSET $2) FROM tictactoe_feed"),
        {after_, int64_t{steps_}}, [&slice](const SqlRow& row) {
          slice.more = !row.IsNull(1);
          slice.reached = slice.more ? row.Integer(1) - 1 : row.Integer(0);
        });
  }

  void Run(Batch& batch) override {
    FeedSlice& slice = *result_;
    if (slice.reached <= after_) return;
    Statement statement;
    statement.Bind(after_);
    std::string sql = absl::StrCat("SELECT game_key, feed_position", kPlacedAfter,
                                   " AND feed_position <= ", statement.Bind(slice.reached));
    for (const Filter& filter : filters_) sql += statement.And(filter);
    sql += " ORDER BY feed_position LIMIT " + statement.Bind(int64_t{limit_} + 1);
    batch.database.Query(sql, statement.values(), [this, &slice](const SqlRow& row) {
      if (std::ssize(slice.keys) < limit_) return slice.keys.push_back(row.Integer(0));
      slice.more = true;
      slice.reached = row.Integer(1) - 1;
    });
  }

 private:
  // The first condition is the index's own, without which it wouldn't be used.
  static constexpr char kPlacedAfter[] =
      " FROM tictactoe_games AS found WHERE feed_position <> 0 AND feed_position > $1";

  std::vector<Filter> filters_;
  const FeedPosition after_;
  const int limit_;
  int steps_;
};

class FindDue final : public JobWithResult<std::vector<DueGame>> {
 public:
  FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done)
      : JobWithResult(Priority::kSweep, query.limit, std::move(done)), query_(query) {}

  void Prepare(Batch& batch) override {
    const bool by_deadline = query_.index == DueQuery::Index::kDeadline;
    const char* bound = by_deadline ? "deadline_bound_us" : "activity_bound_us";
    // For each DueQuery::Index, the condition of that index in the schema.
    constexpr const char* kConditions[] = {
        "deadline_bound_us IS NOT NULL", "deadline_bound_us IS NULL",
        "feed_position IS NULL OR (state <> 'in_progress' AND end_reason IS NULL)"};
    const std::string sql = absl::StrCat(
        "SELECT ", bound, ", game_key FROM tictactoe_games WHERE (",
        kConditions[static_cast<int>(query_.index)], ") AND ", bound, " < $1 AND ", bound,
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

std::unique_ptr<Job> SearchFeedJob(const FeedQuery& query, bool avoid_rows,
                                   Callback<FeedSlice> done) {
  return std::make_unique<SearchFeed>(query, avoid_rows, std::move(done));
}

std::unique_ptr<Job> FindDueJob(const DueQuery& query, Callback<std::vector<DueGame>> done) {
  return std::make_unique<FindDue>(query, std::move(done));
}

}  // namespace tictactoe::service
