// Nothing here changes how a file is read. Each warning names the option that would.

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/result.h"
#include "client/formats/notation/rules.h"
#include "client/formats/rows/columns.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

constexpr size_t kLongestFlag = 10;

bool AllValues(const Column& column, auto holds) {
  for (size_t i = 0; i < column.size(); ++i) {
    if (!holds(column.text(i))) return false;
  }
  return true;
}

bool Varies(const Column& column) {
  return !AllValues(column, [&](absl::string_view text) { return text == column.text(0); });
}

// Numbers must take turns to count as sides.
bool HoldsSides(const Column& column) {
  if (!AllValues(column, [](auto text) { return SideNamed(text).has_value(); })) return false;
  return !IsInteger(column.text(0)) || (column.size() > 2 && column.text(0) != column.text(1) &&
                                        column.text(0) == column.text(2));
}

// How often a value is followed by a greater one, and by a lesser. Numbers go by value.
std::pair<size_t, size_t> RisesAndFalls(const Column& column) {
  size_t rises = 0, falls = 0;
  for (size_t i = 1; i < column.size(); ++i) {
    const absl::string_view a = column.text(i - 1), b = column.text(i);
    double first = 0, second = 0;
    const bool are_numbers = absl::SimpleAtod(a, &first) && absl::SimpleAtod(b, &second);
    rises += are_numbers ? first < second : a < b;
    falls += are_numbers ? second < first : b < a;
  }
  return {rises, falls};
}

bool Disagree(const Rows& rows, const Column& a, const Column& b, Role role) {
  for (Row row = 0; row < rows.size(); ++row) {
    const absl::string_view first = a.Get(row).text, second = b.Get(row).text;
    if (first.empty() || second.empty()) continue;
    if (role == Role::kPlayer ? SideNamed(first) != SideNamed(second) : first != second)
      return true;
  }
  return false;
}

// For a key beside the moves that isn't known, such as a mistyped `size`.
bool LooksLikeRule(const Column& column) {
  const absl::string_view name = absl::StripPrefix(column.name, "rules."), value = column.text(0);
  return !absl::StrContains(name, '.') &&
         (IsAmong(value, "true false") || (value.size() <= 5 && ParseSize(0, value).ok() &&
                                           (value.size() <= 2 || !IsInteger(value))));
}

// Empty if it is plain that the column doesn't matter.
std::string AdviceOn(const Column& column, const Columns& columns, Names& names) {
  const auto has_role = [&](Role role) { return columns.Holds(column, role); };
  const bool is_unknown = names.MeaningsOf(column.name).empty();
  const bool is_size = !IsInteger(column.text(0)) && ParseSize(0, column.text(0)).ok();
  if (has_role(Role::kMaybeRule) || (has_role(Role::kMaybeGame) && is_size) ||
      (column.beside_moves && is_unknown && LooksLikeRule(column))) {
    return "if it states a rule, give that as an option such as --size";
  }
  const std::string name = Printable(column.name.substr(0, 100));
  const bool is_of_game = column.beside_moves || columns.a_game_a_row();
  if (is_unknown && !absl::StrContains(name, '.') && HoldsSides(column)) {
    if (!is_of_game && !columns.Has(Role::kPlayer))
      return absl::StrCat("if it says who moves, pass --columns player=", name);
    if (is_of_game && !columns.Has(Role::kWinner) && !columns.Has(Role::kResult))
      return absl::StrCat("if it has the winner, pass --columns winner=", name);
  }
  if (is_of_game || columns.IsFiltered(column) || !Varies(column)) return "";
  const absl::string_view first = column.text(0);
  const bool is_result =
      (has_role(Role::kResult) || has_role(Role::kState)) && ParseResult(Normalize(first)).outcome;
  if (has_role(Role::kValidity) && !is_result && first.size() <= kLongestFlag &&
      !absl::StrContains(first, ' ')) {
    return absl::StrCat("if it marks moves that were refused, pick the others, as with --where ",
                        name, "=", Printable(first));
  }
  const auto [rises, falls] = RisesAndFalls(column);
  // An id that is new on every row is a move's.
  const bool repeats = rises + falls + 1 < column.size() || !has_role(Role::kMaybeOrder);
  if (has_role(Role::kMaybeGame) && repeats && !columns.Has(Role::kGame))
    return absl::StrCat("if it tells games apart, pass --columns game=", name);
  if ((has_role(Role::kMaybeOrder) || name.empty()) && falls > rises && !columns.Has(Role::kOrder))
    return absl::StrCat("if the newest move comes first, pass --columns order=",
                        name.empty() ? "NAME" : name);
  return "";
}

}  // namespace

void WarnOfSkippedColumns(const Columns& columns, Names& names, Reading& reading) {
  const Rows& rows = columns.rows();
  for (const Role role : {Role::kRow, Role::kCol, Role::kPlayer}) {
    for (const Column* rival : columns.For(role)) {
      const Column& best = *columns.For(role).front();
      if (rival == &best || !Disagree(rows, best, *rival, role)) continue;
      reading.Warn(rival->line, "the columns ", Quote(best.name), " and ", Quote(rival->name),
                   " disagree, and the first was used; to choose, pass --columns ", NameOf(role),
                   "=NAME");
    }
  }
  for (const Column& column : rows.columns()) {
    const std::string advice = column.size() == 0 ? "" : AdviceOn(column, columns, names);
    if (!advice.empty()) reading.Warn(column.line, Quote(column.name), " was skipped; ", advice);
  }
}

}  // namespace tictactoe::formats
