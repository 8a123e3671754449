#include <algorithm>

#include "client/formats/notation/words.h"
#include "client/formats/rows/facts.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// A file's player 1 is X, unless it gives them the other colour, or calls its player 2 Black.
bool IsPlayerOneO(const Columns& columns, Row row, const Record& game) {
  const std::string side = Normalize(columns.Get(row, Role::kSideOfPlayer1).text);
  if (!IsInteger(side) && SideNamed(side) == 2) return true;
  return !game.players[1].empty() &&
         std::ranges::any_of(columns.For(Role::kPlayer1), [&](const Column* column) {
           return columns.rows().Get(row, *column).text == game.players[1];
         });
}

}  // namespace

absl::Status ReadPlayersAndDate(const Columns& columns, const GameRows& rows, Reading& reading,
                                Record& game) {
  for (const Row row : rows) {
    for (int side = 0; side < 2; ++side) {
      if (!game.players[side].empty()) continue;
      const auto [name, line] = columns.Get(row, side == 0 ? Role::kPlayer1 : Role::kPlayer2);
      ASSIGN_OR_RETURN(game.players[side], reading.Verbatim(line, name));
    }
    const auto [typed, line] = columns.Get(row, Role::kDate);
    if (game.date.empty()) {
      game.date = reading.Normalized(line, typed);
    } else if (!columns.Has(Role::kOrder) && !IsInteger(typed) && typed.size() <= 10 &&
               !typed.empty() && typed.find(':') == typed.npos && typed != game.date) {
      reading.Warn(columns.For(Role::kDate)[0]->line,
                   "the day changes within a game; if it tells games apart, add it to --columns "
                   "game=NAME+NAME");
    }
  }
  if (IsPlayerOneO(columns, rows.front(), game)) std::swap(game.players[0], game.players[1]);
  return absl::OkStatus();
}

absl::StatusOr<int> ReadSide(const Columns& columns, Row row, Reading& reading, Record& game) {
  const std::string text = columns.Text(row, Role::kPlayer, reading);
  const std::optional<int> stated = SideNamed(text);
  if (!stated && !text.empty()) {
    return ErrorAt(columns.rows().line(row), "player ", Quote(text), " is not 1, 2, X or O; if ",
                   "the sides take turns from X, pass --columns player=");
  }
  const auto [typed, line] = columns.Get(row, Role::kPlayerName);
  if (typed.empty()) return stated.value_or(0);
  ASSIGN_OR_RETURN(const std::string name, reading.Verbatim(line, typed));
  auto& [x, o] = game.players;
  if (stated) {
    // A move that has both a name and a side outweighs the order of the players.
    if (name == (*stated == 1 ? o : x) && !(*stated == 1 ? x : o).empty()) std::swap(x, o);
    if (game.players[*stated - 1].empty()) game.players[*stated - 1] = name;
    return *stated;
  }
  if (name == x || name == o) return x == o ? 0 : name == x ? 1 : 2;
  reading.Warn(columns.For(Role::kPlayerName)[0]->line,
               "the players are not called X and O, so whoever moves first was taken to be X");
  if (!x.empty() && !o.empty()) return 0;
  (x.empty() ? x : o) = name;
  return name == x ? 1 : 2;
}

}  // namespace tictactoe::formats
