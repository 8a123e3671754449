#include "client/formats/rows/columns.h"

#include <algorithm>

#include "client/formats/notation/moves.h"
#include "client/formats/notation/result.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// This bounds the work for a row.
constexpr size_t kMostColumnsInARole = 8;

std::string TextAt(const Column& column, size_t index) {
  return std::string(Trim(Normalize(column.text(index)), " \t\n'"));
}

// If so, the other values are mistakes to report, and not names.
bool HalfAreSides(const Column& column) {
  size_t sides = 0;
  for (size_t i = 0; i < column.size(); ++i) sides += SideNamed(TextAt(column, i)).has_value();
  return 2 * sides >= column.size();
}

bool HasIds(const Column& column) {
  for (size_t i = 0; i < column.size(); ++i) {
    const std::string text = TextAt(column, i);
    if (IsDigits(text) && !ParseWinner(0, text).ok()) return true;
  }
  return Plain(column.name).ends_with("id");
}

// Whether the numbers rise by one, and start again only at 0 or 1.
bool CountsUp(const Column& column) {
  int64_t previous = 0;
  for (size_t i = 0; i < column.size(); ++i) {
    const int number = ParseInteger(0, "", TextAt(column, i)).value_or(0);
    if (number > 1 && number != previous + 1) return false;
    previous = number;
  }
  return true;
}

// A column named `move` or `turn` may hold the order, the player or the cell.
Role RoleByValues(const Column& column, bool may_be_cell, bool has_other_cell) {
  const std::string first = TextAt(column, 0);
  if (!IsInteger(Trim(first, ".")) || absl::StrContains(first, ','))
    return SideNamed(first) || !may_be_cell ? Role::kPlayer : Role::kCell;
  if (may_be_cell && !has_other_cell && !CountsUp(column)) return Role::kCell;
  std::vector<int> sides;
  for (size_t i = 0; i < column.size(); ++i) {
    sides.push_back(SideNamed(TextAt(column, i)).value_or(0));
    if (sides.back() == 0) return Role::kOrder;
  }
  const bool is_sorted =
      std::ranges::is_sorted(sides) || std::ranges::is_sorted(sides, std::greater());
  return is_sorted ? Role::kOrder : Role::kPlayer;
}

// In a table, `win` may flag the winning move and `opening` may be a name. `turns` may be a count
// anywhere.
Role RoleOfKnownName(Meaning meaning, const Column& column) {
  const std::string first = TextAt(column, 0);
  if (meaning.role == Role::kTurns && IsInteger(first)) return Role::kHarmless;
  // `first_player` is a side or a name.
  if (Plain(column.name) == "firstplayer" &&
      SideNamed(first).has_value() == (meaning.role == Role::kPlayer1))
    return Role::kHarmless;
  if (column.beside_moves) return meaning.role;
  const bool is_flag = IsAmong(column.name, "win") && ParseInteger(0, "", first).value_or(0) < 2;
  const bool is_name = meaning.role == Role::kOpening && !absl::StartsWith(first, "[");
  return meaning.only_beside_moves || is_flag || is_name ? Role::kMaybeRule : meaning.role;
}

bool HaveSameValue(absl::string_view typed, absl::string_view wanted) {
  const std::string text(Trim(Normalize(typed)));
  const absl::StatusOr<int> number = IsInteger(text) ? ParseInteger(0, "", text) : -1;
  return absl::EqualsIgnoreCase(text, wanted) ||
         (number.value_or(-1) >= 0 && absl::StrCat(*number) == wanted);
}

}  // namespace

absl::StatusOr<Columns> Columns::Choose(const Rows& rows, Names& names, Reading& reading) {
  Columns columns(rows);
  RETURN_IF_ERROR(columns.ApplyOptions(reading.options));
  columns.AssignRoles(names);
  RETURN_IF_ERROR(columns.CheckHoldsMoves());
  return columns;
}

absl::Status Columns::ApplyOptions(const ReadOptions& options) {
  const auto find = [&](absl::string_view option,
                        absl::string_view name) -> absl::StatusOr<std::vector<const Column*>> {
    std::vector<const Column*> found;
    for (const Column& column : rows_->columns()) {
      if (IsCalled(column.name, name) && found.size() < kMostColumnsInARole)
        found.push_back(&column);
    }
    if (!found.empty()) return found;
    return ErrorAt(rows_->columns().empty() ? 1 : rows_->columns().front().line, option, " names ",
                   Quote(name), ", but the file has only ", ListNames(*rows_));
  };
  for (const auto& [role, name] : options.columns) {
    if (!name.empty()) RETURN_IF_ERROR(find("--columns", name).status());
  }
  for (const auto& [name, value] : options.where) {
    ASSIGN_OR_RETURN(std::vector<const Column*> found, find("--where", name));
    conditions_.push_back({std::move(found), std::string(Trim(Normalize(value)))});
  }
  return absl::OkStatus();
}

void Columns::AssignRoles(Names& names) {
  const auto depends_on_values = [&](const Column& column) {
    return names.MayHold(column.name, Role::kOrder) &&
           (names.MayHold(column.name, Role::kPlayer) || names.MayHold(column.name, Role::kCell));
  };
  const bool has_other_cell = std::ranges::any_of(rows_->columns(), [&](const Column& column) {
    return !column.beside_moves && !depends_on_values(column) &&
           (names.MayHold(column.name, Role::kCol) || names.MayHold(column.name, Role::kCell));
  });
  std::multimap<int, std::pair<Role, const Column*>> by_rank;
  bool moves_are_named = false;
  for (const Column& column : rows_->columns()) {
    if (column.size() == 0) {
      // Games that were all forfeited have no moves.
      if (names.MayHold(column.name, Role::kMoves))
        by_rank.insert({INT32_MAX, {Role::kMoves, &column}});
      continue;
    }
    std::optional<Role> only;
    if (depends_on_values(column))
      only = RoleByValues(column, names.MayHold(column.name, Role::kCell), has_other_cell);
    for (const Meaning meaning : names.MeaningsOf(column.name)) {
      Role role = meaning.rank == 0 ? meaning.role : RoleOfKnownName(meaning, column);
      if ((only && role != only) || (IsOfMove(role) && column.beside_moves)) continue;
      // An `outcome` by which --where picks moves is not the game's.
      const bool picks =
          !column.beside_moves && IsFiltered(column) && names.MayHold(column.name, Role::kValidity);
      picks_moves_ |= picks;
      if (picks && IsOfResult(role) && !ParseResult(TextAt(column, 0)).outcome) continue;
      if (role == Role::kWinner && HasIds(column)) hold_ids_.insert(&column);
      if (role == Role::kPlayer && !HalfAreSides(column)) role = Role::kPlayerName;
      moves_are_named |= role == Role::kMoves && meaning.rank == 0;
      by_rank.insert({meaning.rank, {role, &column}});
    }
  }
  for (const auto& [rank, assignment] : by_rank) {
    std::vector<const Column*>& chosen = by_role_[assignment.first];
    if (chosen.size() < kMostColumnsInARole && std::ranges::count(chosen, assignment.second) == 0)
      chosen.push_back(assignment.second);
  }
  ChooseShape(moves_are_named);
}

void Columns::ChooseShape(bool moves_are_named) {
  const bool has_row_and_col = Has(Role::kRow) && Has(Role::kCol);
  const bool has_lists =
      rows_->size() > 0 && rows_->kind(0) == Rows::Kind::kTableRow && Has(Role::kMoves);
  // An `action` or a `position` beside the moves may be anything, and `moves` may be their count.
  const Column* const lists = has_lists ? For(Role::kMoves)[0] : nullptr;
  if (has_row_and_col || (lists && lists->size() > 0 && lists->text(0).size() > 2)) {
    std::erase_if(by_role_[Role::kCell],
                  [](const Column* column) { return !ParseMoves(0, TextAt(*column, 0)).ok(); });
  }
  a_game_a_row_ = has_lists && (moves_are_named || !(has_row_and_col || Has(Role::kCell)));
  // `x` is a column or a player, and `columns` is a game's moves or its width.
  const auto take_from = [&](Role loser, Role winner) {
    std::erase_if(by_role_[loser], [&](const Column* each) { return Holds(*each, winner); });
  };
  if (a_game_a_row_) {
    by_role_[Role::kMoves].resize(1);
    for (const Role role : {Role::kRow, Role::kCol, Role::kCell, Role::kOrder})
      by_role_.erase(role);
    take_from(Role::kCols, Role::kMoves);
  } else {
    take_from(Role::kPlayer1, Role::kCol);
    take_from(Role::kMoves, Role::kCols);
    std::erase_if(by_role_[Role::kMoves], [](const Column* each) { return !each->beside_moves; });
  }
}

absl::Status Columns::CheckHoldsMoves() const {
  if (a_game_a_row_ || Has(Role::kCol) || Has(Role::kCell)) return absl::OkStatus();
  for (const Column& column : rows_->columns()) {
    if (column.beside_moves || column.size() == 0) continue;
    return ErrorAt(column.line, "no column is known to hold ",
                   Has(Role::kRow) ? "the col; pass --columns col=NAME"
                                   : "the moves; pass --columns row=NAME,col=NAME, or cell=NAME, "
                                     "or for a game a row moves=NAME",
                   ". The names are ", ListNames(*rows_));
  }
  return absl::OkStatus();
}

const std::vector<const Column*>& Columns::For(Role role) const {
  static const auto& none = *new std::vector<const Column*>();
  const auto found = by_role_.find(role);
  return found == by_role_.end() ? none : found->second;
}

Value Columns::Get(Row row, Role role) const {
  for (const Column* column : For(role)) {
    if (const Value value = rows_->Get(row, *column); !value.text.empty()) return value;
  }
  return {.line = rows_->line(row)};
}

std::string Columns::Text(Row row, Role role, Reading& reading) const {
  const auto [typed, line] = Get(row, role);
  return typed.empty() ? "" : std::string(Trim(reading.Normalized(line, typed), "'"));
}

bool Columns::IsWanted(Row row) const {
  return std::ranges::all_of(conditions_, [&](const Condition& condition) {
    return std::ranges::any_of(condition.columns, [&](const Column* column) {
      // A condition on moves leaves their game.
      if (rows_->kind(row) == Rows::Kind::kGame && !column->beside_moves) return true;
      return HaveSameValue(rows_->Get(row, *column).text, condition.value);
    });
  });
}

bool Columns::IsFiltered(const Column& column) const {
  return std::ranges::any_of(conditions_, [&](const Condition& condition) {
    return std::ranges::count(condition.columns, &column) > 0;
  });
}

std::string ListNames(const Rows& rows) {
  constexpr size_t kMostNames = 40;
  std::string list;
  for (size_t listed = 0; const Column& column : rows.columns()) {
    if (++listed > kMostNames) return list + " and more";
    absl::StrAppend(&list, list.empty() ? "" : ", ", Quote(column.name));
  }
  return list.empty() ? "no names" : list;
}

}  // namespace tictactoe::formats
