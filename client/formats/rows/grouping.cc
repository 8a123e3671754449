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
  return HasAny(columns, row, {Role::kWinner, Role::kResult, Role::kReason});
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

absl::StatusOr<std::vector<GameRows>> GroupByKey(const Rows& rows, const Columns& columns,
                                                 Reading& reading) {
  const std::vector<const Column*> key_columns = KeyColumns(columns);
  std::vector<GameRows> games;
  absl::flat_hash_map<std::vector<std::string>, size_t> indexes;
  std::vector<std::string> key(key_columns.size());
  size_t current = 0;
  bool has_warned = columns.Has(Role::kOrder);
  for (Row row = 0; row < rows.size(); ++row) {
    const Rows::Kind kind = rows.kind(row);
    if (kind == Rows::Kind::kGame) indexes.clear();
    if (kind == Rows::Kind::kShared || !columns.IsWanted(row)) continue;
    if (kind == Rows::Kind::kGame || columns.a_game_a_row()) {
      if (kind == Rows::Kind::kGame || HasAny(columns, row, {Role::kMoves}) ||
          HasResult(columns, row))
        games.push_back({row});
      continue;
    }
    if (!HasMove(columns, row) && !HasResult(columns, row)) {
      if (kind == Rows::Kind::kTableRow) continue;
      return ErrorAt(rows.line(row), "this move has no row and col, and no cell");
    }
    // A move has its game's values, and so takes the place of that row.
    if (!games.empty() && games.back().front() == rows.parent(row)) games.pop_back();
    for (size_t i = 0; i < key.size(); ++i) {
      // A blank is the value above.
      if (const absl::string_view text = key_columns[i]->Get(row).text; !text.empty())
        key[i] = std::string(Trim(Normalize(text)));
    }
    const auto [entry, is_new] = indexes.try_emplace(key, games.size());
    if (is_new) games.emplace_back();
    if (!is_new && entry->second != current && !std::exchange(has_warned, true)) {
      reading.Warn(rows.line(row), "this row was taken to continue the game of line ",
                   rows.line(games[entry->second].front()),
                   "; if it starts another, pass --columns game=NAME+NAME");
    }
    current = entry->second;
    games[current].push_back(row);
  }
  return games;
}

// Where a move comes in its game: by its number, or by a time that sorts as text.
struct Place {
  double number = 0;
  std::string time;
  auto operator<=>(const Place&) const = default;
};

using PlacedRow = std::pair<Place, Row>;

// A blank is the place above.
absl::StatusOr<std::vector<PlacedRow>> PlacesOf(const GameRows& game, const Columns& columns,
                                                Reading& reading) {
  std::vector<PlacedRow> placed;
  Place place;
  for (const Row row : game) {
    const auto [typed, line] = columns.Get(row, Role::kOrder);
    const std::string text(Trim(reading.Normalized(line, typed), ".'"));
    const bool is_time = text.size() > 4 && ((IsDigits(text.substr(0, 4)) && text[4] == '-') ||
                                             (IsDigits(text.substr(0, 2)) && text[2] == ':'));
    if (is_time) {
      place.time = text;
    } else if (!text.empty() &&
               !(absl::SimpleAtod(text, &place.number) && std::isfinite(place.number))) {
      ASSIGN_OR_RETURN(place.number, ParseInteger(line, "the move number", text));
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

absl::StatusOr<GameRows> InOrder(std::vector<PlacedRow> moves, const Rows& rows,
                                 const Columns& columns, Reading& reading) {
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

absl::StatusOr<std::vector<GameRows>> GroupIntoGames(const Rows& rows, const Columns& columns,
                                                     Reading& reading) {
  ASSIGN_OR_RETURN(std::vector<GameRows> groups, GroupByKey(rows, columns, reading));
  if (!columns.Has(Role::kOrder)) return groups;
  const bool has_key = !KeyColumns(columns).empty();
  std::vector<GameRows> games;
  for (const GameRows& group : groups) {
    ASSIGN_OR_RETURN(const std::vector<PlacedRow> moves, PlacesOf(group, columns, reading));
    for (auto& part : has_key ? SplitAtRestarts(moves, columns) : std::vector(1, moves)) {
      ASSIGN_OR_RETURN(games.emplace_back(), InOrder(std::move(part), rows, columns, reading));
    }
  }
  std::ranges::sort(games);
  return games;
}

}  // namespace tictactoe::formats
