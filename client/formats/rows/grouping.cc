#include "client/formats/rows/grouping.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "client/formats/notation/words.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

bool HasAny(const Columns& columns, Row row, std::initializer_list<Role> roles) {
  return std::ranges::any_of(roles, [&](Role role) {
    return std::ranges::any_of(columns.For(role),
                               [&](const Column* each) { return !each->Get(row).text.empty(); });
  });
}

bool HasResult(const Columns& columns, Row row) {
  return HasAny(columns, row, {Role::kWinner, Role::kResult, Role::kEndReason});
}

// Moves are of one game if they agree in these.
std::vector<const Column*> KeyColumns(const Columns& columns) {
  std::vector<const Column*> key;
  for (const Role role : {Role::kGame, Role::kPlayer1, Role::kPlayer2}) {
    for (const Column* column : columns.For(role)) {
      if (!column->beside_moves) key.push_back(column);
    }
  }
  return key;
}

// Says which game each row of a move is of.
class GameFinder {
 public:
  GameFinder(const Columns& columns, Reading& reading, std::vector<GameRows>& games)
      : columns_(columns),
        reading_(reading),
        games_(games),
        key_columns_(KeyColumns(columns)),
        key_(key_columns_.size()) {}

  // A list of moves in JSON shares no game with the lists before it.
  void StartList() {
    indexes_.clear();
    current_.reset();
  }

  void Add(Row row) {
    if (UpdateKey(row) || !current_) {
      const auto [entry, is_new] = indexes_.try_emplace(key_, games_.size());
      if (is_new) games_.emplace_back();
      current_ = entry->second;
      if (!is_new && !columns_.Has(Role::kOrder) && !std::exchange(has_warned_, true)) {
        reading_.Warn(columns_.rows().line(row), "this row was taken to continue the game of line ",
                      columns_.rows().line(games_[*current_].front()),
                      "; if it starts another, pass --columns game=NAME+NAME");
      }
    }
    games_[*current_].push_back(row);
  }

 private:
  // Returns whether the row starts another game than the one above. A blank is the value above.
  bool UpdateKey(Row row) {
    bool game_differs = false;
    const Column* other_player = nullptr;
    std::vector<std::pair<size_t, std::string>> changes;
    for (size_t i = 0; i < key_.size(); ++i) {
      std::string text(Trim(Normalize(key_columns_[i]->Get(row).text)));
      if (text.empty() || text == key_[i]) continue;
      changes.emplace_back(i, std::move(text));
      if (columns_.Holds(*key_columns_[i], Role::kGame)) {
        game_differs = true;
      } else {
        other_player = key_columns_[i];
      }
    }
    if (other_player && !game_differs && current_ && IsNextMove(row)) {
      reading_.Warn(other_player->line, Quote(other_player->name), " changes while a game's moves ",
                    "go on, and its first value was used; if it is no player's name, pass ",
                    "--columns player_1=,player_2=");
      return false;
    }
    for (auto& [index, text] : changes) key_[index] = std::move(text);
    return !changes.empty();
  }

  bool IsNextMove(Row row) const {
    const auto number_of = [&](Row at) {
      return int64_t{ParseInteger(0, "", columns_.Get(at, Role::kOrder).text).value_or(-2)};
    };
    return number_of(row) == number_of(games_[*current_].back()) + 1;
  }

  const Columns& columns_;
  Reading& reading_;
  std::vector<GameRows>& games_;
  const std::vector<const Column*> key_columns_;
  std::vector<std::string> key_;
  absl::flat_hash_map<std::vector<std::string>, size_t> indexes_;  // Into games_.
  std::optional<size_t> current_;
  bool has_warned_ = false;
};

// A game that is forfeited has no moves, but a row of totals has no players either.
bool IsWholeGame(const Columns& columns, Row row) {
  return HasAny(columns, row, {Role::kMoves}) ||
         (HasResult(columns, row) && HasAny(columns, row, {Role::kPlayer1}) &&
          HasAny(columns, row, {Role::kPlayer2}));
}

absl::StatusOr<std::vector<GameRows>> GroupByKey(const Columns& columns, Reading& reading) {
  const Rows& rows = columns.rows();
  std::vector<GameRows> games;
  GameFinder finder(columns, reading, games);
  for (Row row = 0; row < rows.size(); ++row) {
    const Rows::Kind kind = rows.kind(row);
    if (kind == Rows::Kind::kGame) finder.StartList();
    if (kind == Rows::Kind::kShared) continue;
    if (!columns.IsWanted(row)) {
      if (columns.picks_moves() && HasResult(columns, row) && !games.empty() &&
          !HasResult(columns, games.back().back()))
        reading.Warn(rows.line(row), "--where left out this row, and the result that it states");
    } else if (kind == Rows::Kind::kGame || columns.a_game_a_row()) {
      if (kind == Rows::Kind::kGame || IsWholeGame(columns, row)) games.push_back({row});
    } else if (HasMove(columns, row) || HasResult(columns, row)) {
      // A move has its game's values, and so takes the place of that row.
      if (!games.empty() && games.back().front() == rows.parent(row)) games.pop_back();
      finder.Add(row);
    } else if (kind == Rows::Kind::kMove) {
      return ErrorAt(rows.line(row), "this move has no row and col, and no cell");
    }
  }
  return games;
}

// Where a move comes in its game: by its number, or by a time that sorts as text.
struct Place {
  double number = 0;
  std::string time;
  auto operator<=>(const Place&) const = default;
};

constexpr size_t kLongestTime = 40;

using PlacedRow = std::pair<Place, Row>;

// A blank is the place above.
absl::StatusOr<std::vector<PlacedRow>> PlacesOf(const GameRows& game, const Columns& columns,
                                                Reading& reading) {
  std::vector<PlacedRow> placed;
  Place place;
  for (const Row row : game) {
    const std::string text(Trim(columns.Text(row, Role::kOrder, reading), "."));
    const bool is_time = text.size() > 4 && ((IsDigits(text.substr(0, 4)) && text[4] == '-') ||
                                             (IsDigits(text.substr(0, 2)) && text[2] == ':'));
    if (is_time) {
      place.time = text.substr(0, kLongestTime);
    } else if (!text.empty() &&
               !(absl::SimpleAtod(text, &place.number) && std::isfinite(place.number))) {
      ASSIGN_OR_RETURN(place.number,
                       ParseInteger(columns.rows().line(row), "the move number", text));
    }
    placed.emplace_back(place, row);
  }
  return placed;
}

// A file may use a game's number again. Its moves then count up from the start once more.
std::vector<std::vector<PlacedRow>> SplitAtRestarts(const std::vector<PlacedRow>& moves,
                                                    const Columns& columns) {
  std::vector<std::vector<PlacedRow>> games = {{moves.front()}};
  for (size_t i = 1; i < moves.size(); ++i) {
    const auto& [place, row] = moves[i];
    const auto& [previous_place, previous_row] = moves[i - 1];
    // Both moves of a turn may share a number, but they are not one player's.
    const bool repeats =
        row != previous_row + 1 &&
        columns.Get(row, Role::kPlayer).text == columns.Get(previous_row, Role::kPlayer).text;
    if (place == moves.front().first && (place < previous_place || repeats)) {
      games.emplace_back();
    } else if (place < previous_place) {
      return {moves};
    }
    games.back().push_back(moves[i]);
  }
  return games;
}

absl::StatusOr<GameRows> InOrder(std::vector<PlacedRow> moves, const Columns& columns,
                                 Reading& reading) {
  const Rows& rows = columns.rows();
  const bool was_in_order = std::ranges::is_sorted(moves);
  const bool is_newest_first =
      !was_in_order && std::ranges::is_sorted(moves, std::greater(), &PlacedRow::first);
  if (is_newest_first) {
    std::ranges::reverse(moves);
  } else {
    std::ranges::sort(moves);
  }
  // The rows that --where leaves out leave gaps, and the user's own column may hold anything.
  const bool counts_moves = reading.options.where.empty() &&
                            std::ranges::count(reading.options.columns, "order",
                                               &ReadOptions::Pairs::value_type::first) == 0;
  GameRows game;
  for (size_t i = 0; i < moves.size(); ++i) {
    const auto& [place, row] = moves[i];
    game.push_back(row);
    if (!was_in_order && columns.Get(row, Role::kOrder).text.empty())
      return ErrorAt(rows.line(row), "the move number is missing, so the order is unclear");
    if (i == 0) continue;
    const Place& previous = moves[i - 1].first;
    if (place == previous && !was_in_order && !is_newest_first) {
      return ErrorAt(rows.line(row), "move ", Quote(columns.Get(row, Role::kOrder).text),
                     " comes twice, so the order is unclear; if there are several games, pass "
                     "--columns game=NAME+NAME with the columns that tell them apart");
    }
    if (counts_moves && place.number > previous.number + 1) {
      reading.Warn(rows.line(row), "move ", place.number, " follows move ", previous.number,
                   ", so some may be missing");
    }
  }
  return game;
}

}  // namespace

bool HasMove(const Columns& columns, Row row) {
  // A player with no cell is a mistake, unless the row says how they ended the game.
  return HasAny(columns, row, {Role::kRow, Role::kCol, Role::kCell}) ||
         (HasAny(columns, row, {Role::kPlayer}) && !HasResult(columns, row));
}

absl::StatusOr<std::vector<GameRows>> GroupIntoGames(const Columns& columns, Reading& reading) {
  ASSIGN_OR_RETURN(std::vector<GameRows> groups, GroupByKey(columns, reading));
  if (!columns.Has(Role::kOrder)) return groups;
  const bool has_key = !KeyColumns(columns).empty();
  std::vector<GameRows> games;
  for (const GameRows& group : groups) {
    ASSIGN_OR_RETURN(const std::vector<PlacedRow> moves, PlacesOf(group, columns, reading));
    for (auto& part : has_key ? SplitAtRestarts(moves, columns) : std::vector(1, moves)) {
      ASSIGN_OR_RETURN(games.emplace_back(), InOrder(std::move(part), columns, reading));
    }
  }
  std::ranges::sort(games);
  return games;
}

}  // namespace tictactoe::formats
