#pragma once

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {

// Calls `visit(column, field)` for each rule's column in tictactoe_games. The statements that read
// and write games follow from this table. `rules` is a Rules, const or not.
void ForEachRuleColumn(auto& rules, auto visit) {
  visit("row_count", rules.rows);
  visit("col_count", rules.cols);
  visit("win_length", rules.win_length);
  visit("exact_length", rules.exact_length);
  visit("turn_order", rules.turn_order);
  visit("per_move_us", rules.clock.per_move);
  visit("total_us", rules.clock.total);
  visit("increment_us", rules.clock.increment);
  visit("start_delay_us", rules.clock.start_delay);
  visit("outage_grace_us", rules.clock.outage_grace);
  visit("gravity", rules.gravity);
  visit("renju", rules.renju);
  visit("illegal_move_loses", rules.illegal_move_loses);
  visit("opening", rules.opening);
}

// "row_count, col_count, ..."
inline std::string RuleColumnNames() {
  const Rules any;
  std::string names;
  ForEachRuleColumn(any, [&](const char* name, const auto&) { names.append(", ").append(name); });
  return names.substr(2);
}

// How each type of field is stored. Users can edit the tables, so no stored value is trusted: one
// that is out of range reads as one that the engine refuses.
inline SqlValue ToSql(int64_t value) { return value; }
inline SqlValue ToSql(Duration value) { return value.count(); }
inline SqlValue ToSql(TurnOrder value) { return NameOf(value, kTurnOrderNames); }

// "ROW,COL ROW,COL"
inline std::string ToSql(const std::vector<Cell>& cells) {
  std::string text;
  for (const auto [row, col] : cells)
    absl::StrAppend(&text, text.empty() ? "" : " ", row, ",", col);
  return text;
}

inline void FromSql(const SqlRow& row, int column, std::signed_integral auto& value) {
  value = static_cast<int16_t>(std::clamp<int64_t>(row.Integer(column), -1, INT16_MAX));
}
inline void FromSql(const SqlRow& row, int column, bool& value) {
  value = row.Integer(column) != 0;
}
inline void FromSql(const SqlRow& row, int column, Duration& value) {
  value = Duration(row.Integer(column));
}
inline void FromSql(const SqlRow& row, int column, TurnOrder& value) {
  value = Named<TurnOrder>(row.Text(column), kTurnOrderNames).value_or(TurnOrder::kUnspecified);
}
inline void FromSql(const SqlRow& row, int column, std::vector<Cell>& cells) {
  for (const absl::string_view word : absl::StrSplit(row.Text(column), ' ', absl::SkipEmpty())) {
    const std::pair<absl::string_view, absl::string_view> numbers = absl::StrSplit(word, ',');
    Cell& cell = cells.emplace_back();
    if (!absl::SimpleAtoi(numbers.first, &cell.row) || !absl::SimpleAtoi(numbers.second, &cell.col))
      cell.row = -1;
  }
}

}  // namespace tictactoe::service
