// ReadBatch's searches.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "service/store/sql/columns.h"
#include "service/store/sql/read_batch.h"

namespace tictactoe::service {
namespace {

// A condition is a SELECT of the keys of the games that meet it, from an index in order of key.
using Conditions = std::vector<std::string>;

std::string InState(GameState state) {
  return absl::StrCat("SELECT game_key FROM tictactoe_games WHERE state = '", NameOf(state), "'");
}

Conditions ConditionsOf(const Labels& labels, const std::string& player, ValueList& values) {
  Conditions conditions;
  for (const auto& [name, value] : labels) {
    const std::string has_name = "name = " + values.Bind(EncodeText(name));
    conditions.push_back(absl::StrCat("SELECT game_key FROM tictactoe_labels WHERE ", has_name,
                                      " AND value = ", values.Bind(EncodeText(value))));
  }
  if (player.empty()) return conditions;
  const std::string name = values.Bind(EncodeText(player));
  conditions.push_back(absl::StrCat("SELECT game_key FROM tictactoe_games WHERE player_1 = ", name,
                                    " UNION ALL SELECT game_key FROM tictactoe_games",
                                    " WHERE player_2 = ", name));
  return conditions;
}

// There is always at least one. $1 is the key below which the listing goes on.
Conditions ConditionsOf(const ListQuery& query, const Database& database, ValueList& values) {
  using enum GameState;
  values.Add(query.below);
  Conditions conditions = ConditionsOf(query.labels, query.player, values);
  if (query.state) conditions.push_back(InState(*query.state));
  if (!conditions.empty()) return conditions;
  if (database.HasIndexOfKeys()) return {"SELECT game_key FROM tictactoe_games"};
  return {absl::StrJoin({InState(kInProgress), InState(kWon), InState(kDrawn), InState(kAborted)},
                        " UNION ALL ")};
}

std::string Walk(const std::string& condition) {
  return absl::StrCat("SELECT game_key FROM (", condition, ") AS found WHERE game_key < $1");
}

// A subquery rather than a join, so that no planner can choose to read a whole table. With = in
// place of BETWEEN, SQLite would read the game's row and not the condition's index.
std::string AndMeets(const std::string& condition) {
  return absl::StrCat(
      " AND (SELECT 1 FROM (", condition,
      ") AS other WHERE game_key BETWEEN found.game_key AND found.game_key LIMIT 1)", " = 1");
}

// Selects, for each condition, the key that a walk of kMaxSearchSteps gets down to. That is
// null if the walk comes to its end first.
std::string SelectEndsOfWalks(const Conditions& conditions, bool last_is_state) {
  std::vector<std::string> ends;
  for (const std::string& condition : conditions) {
    // A state is common, so its walk is the slow one, and is skipped if another is rare.
    const bool is_state = last_is_state && &condition == &conditions.back();
    const std::string unless_rare =
        is_state ? absl::StrCat(" AND ", absl::StrJoin(ends, " + "), " IS NOT NULL") : "";
    ends.push_back(absl::StrCat("(", Walk(condition), unless_rare,
                                " ORDER BY game_key DESC LIMIT 1 OFFSET ", kMaxSearchSteps, ")"));
  }
  return "SELECT " + absl::StrJoin(ends, ", ");
}

// `feed_position <> 0` repeats the partial index's condition, so that the planner uses it.
constexpr char kFromFeed[] =
    " FROM tictactoe_games AS found WHERE feed_position <> 0 AND feed_position > $1";

}  // namespace

// Walks the index of the rarest condition, and looks the others up.
void ReadBatch::List(const ListQuery& query, Result<Listing> listing) {
  ValueList& values = New<ValueList>();
  const Conditions conditions = ConditionsOf(query, database_, values);
  auto& ends = New<std::vector<GameKey>>(conditions.size());
  const auto walk = [this, &query, &listing, &values, &ends, conditions] {
    const auto rarest = std::ranges::min_element(ends);
    if (*rarest > 0) listing->next_below = *rarest;
    const std::string& walked = conditions[rarest - ends.begin()];
    std::string sql = Walk(walked) + " AND game_key >= " + values.Bind(*rarest);
    for (const std::string& condition : conditions) {
      if (&condition != &walked) sql += AndMeets(condition);
    }
    sql += " ORDER BY game_key DESC LIMIT " + values.Bind(int64_t{query.limit} + 1);
    database_.Query(sql, values.values(), [&query, &listing](const SqlRow& row) {
      if (std::ssize(listing->keys) < query.limit) return listing->keys.push_back(row.Integer(0));
      listing->next_below = listing->keys.back();
    });
  };
  if (conditions.size() == 1) return walk();
  database_.Query(SelectEndsOfWalks(conditions, query.state.has_value()), values.values(),
                  [&ends](const SqlRow& row) {
                    for (int i = 0; i < std::ssize(ends); ++i) ends[i] = row.Integer(i);
                  });
  after_round_trip_.push_back(walk);
}

// Finds where a bounded stretch of the feed ends, then walks it and looks the conditions up.
void ReadBatch::SearchFeed(const FeedQuery& query, Result<FeedSlice> slice) {
  const bool filtered = !query.labels.empty() || !query.player.empty();
  database_.Query(absl::StrCat("SELECT last_position, (SELECT feed_position", kFromFeed,
                               " ORDER BY feed_position LIMIT 1 OFFSET $2) FROM tictactoe_feed"),
                  {query.after, int64_t{filtered ? kMaxSearchSteps : query.limit}},
                  [&slice](const SqlRow& row) {
                    slice->more = !row.IsNull(1);
                    slice->reached = slice->more ? row.Integer(1) - 1 : row.Integer(0);
                  });
  after_round_trip_.push_back([this, &query, &slice] {
    if (slice->reached <= query.after) return;
    ValueList values;
    values.Add(query.after);
    std::string sql = absl::StrCat("SELECT game_key, feed_position", kFromFeed,
                                   " AND feed_position <= ", values.Bind(slice->reached));
    for (const std::string& condition : ConditionsOf(query.labels, query.player, values))
      sql += AndMeets(condition);
    sql += " ORDER BY feed_position LIMIT " + values.Bind(int64_t{query.limit} + 1);
    database_.Query(sql, values.values(), [&query, &slice](const SqlRow& row) {
      if (std::ssize(slice->keys) < query.limit) return slice->keys.push_back(row.Integer(0));
      slice->more = true;
      slice->reached = row.Integer(1) - 1;
    });
  });
}

void ReadBatch::FindDue(const DueQuery& query, Result<std::vector<DueGame>> due) {
  const bool by_deadline = query.index == DueQuery::Index::kDeadline;
  const char* bound = by_deadline ? "deadline_bound_us" : "activity_bound_us";
  const std::string sql = absl::StrCat(
      "SELECT ", bound, ", game_key FROM tictactoe_games WHERE deadline_bound_us IS ",
      by_deadline ? "NOT NULL" : "NULL", " AND ", bound, " < $1 AND ", bound, " >= $2 AND (", bound,
      " > $2 OR game_key > $3) ORDER BY ", bound, ", game_key LIMIT $4");
  database_.Query(
      sql,
      {query.before.time_since_epoch().count(), query.after.bound.time_since_epoch().count(),
       query.after.key, int64_t{query.limit}},
      [&due](const SqlRow& row) {
        due->push_back({Time(Duration(row.Integer(0))), row.Integer(1)});
      });
}

void ReadBatch::FindKey(const std::string& id, Result<std::optional<GameKey>> key) {
  needs_confirming_ = true;
  database_.Query("SELECT game_key FROM tictactoe_games WHERE game_id = $1", {id},
                  [&key](const SqlRow& row) { key = row.Integer(0); });
}

void ReadBatch::FindDeleted(GameKey from, Result<std::optional<GameKey>> key) {
  // Whatever has been restored over the tables, a game that has a row keeps its entries.
  database_.Query(
      "SELECT game_key FROM tictactoe_deleted AS deleted WHERE game_key >= $1 AND (SELECT 1 FROM"
      " tictactoe_games WHERE game_key = deleted.game_key) IS NULL ORDER BY game_key LIMIT 1",
      {from}, [&key](const SqlRow& row) { key = row.Integer(0); });
}

}  // namespace tictactoe::service
