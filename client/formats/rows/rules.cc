#include <algorithm>

#include "client/formats/notation/moves.h"
#include "client/formats/notation/rules.h"
#include "client/formats/rows/facts.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr Role kRuleRoles[] = {Role::kSize,      Role::kRows,        Role::kCols,
                               Role::kWinLength, Role::kTurns,       Role::kFirstPlayer,
                               Role::kOpening,   Role::kExact,       Role::kGravity,
                               Role::kRenju,     Role::kIllegalLoses};

constexpr std::pair<Role, bool StatedRules::*> kSwitchRoles[] = {
    {Role::kExact, &StatedRules::exact_length},
    {Role::kGravity, &StatedRules::gravity},
    {Role::kRenju, &StatedRules::renju},
    {Role::kIllegalLoses, &StatedRules::illegal_move_loses}};

absl::Status SetRule(Role role, int line, absl::string_view text, StatedRules& rules) {
  if (role == Role::kSize) {
    ASSIGN_OR_RETURN(rules.size, ParseSize(line, text));
  } else if (role == Role::kRows || role == Role::kCols) {
    ASSIGN_OR_RETURN(const int side, ParseLength(line, NameOf(role), text));
    if (!rules.size) rules.size = BoardSize{side, side};
    (role == Role::kRows ? rules.size->rows : rules.size->cols) = side;
  } else if (role == Role::kWinLength) {
    ASSIGN_OR_RETURN(rules.win_length, ParseLength(line, "win", text));
  } else if (role == Role::kTurns) {
    ASSIGN_OR_RETURN(rules.turns, ParseTurns(line, text));
  } else if (role == Role::kFirstPlayer) {
    ASSIGN_OR_RETURN(const int side, ParsePlayer(line, text));
    rules.turns = side == 1 ? Turns::kXFirst : Turns::kOFirst;
  } else if (role == Role::kOpening && !FirstWord(text).empty()) {
    ASSIGN_OR_RETURN(rules.opening, ParseOpening(line, text));
  }
  for (const auto& [switch_role, rule] : kSwitchRoles) {
    if (role != switch_role) continue;
    rules.*rule = IsAmong(text, "true 1 yes");
    if (!(rules.*rule) && !IsAmong(text, "false 0 no"))
      return ErrorAt(line, NameOf(role), " must be true or false, not ", Quote(text));
  }
  return absl::OkStatus();
}

void ReadPreset(const Columns& columns, Row row, Reading& reading, StatedRules& rules) {
  for (const Column* column : columns.For(Role::kPreset)) {
    const absl::string_view text = columns.rows().Get(row, *column).text.substr(0, 100);
    if (const std::optional<StatedRules> preset = PresetNamed(text)) {
      // A table's `gomoku` may have been played on any board, so the options adjust it.
      rules =
          Overlay(column->beside_moves ? *preset : Overlay(*preset, reading.options.rules), rules);
    } else if (!text.empty() && text.find_first_of("0123456789") == text.npos &&
               (column->beside_moves || !columns.Holds(*column, Role::kGame))) {
      reading.Warn(column->line, "the rules of ", Quote(text),
                   " are not known here; give them as options such as --game");
    }
  }
}

}  // namespace

absl::Status ReadRules(const Columns& columns, const GameRows& rows, Reading& reading,
                       StatedRules& rules) {
  StatedRules stated;
  for (const Role role : kRuleRoles) {
    if (!columns.Has(role)) continue;
    absl::string_view above;
    for (const Row row : rows) {
      const auto [typed, line] = columns.Get(row, role);
      if (typed.empty() || typed == above) continue;
      if (!std::exchange(above, typed).empty()) {
        return ErrorAt(line, "the rule ", Quote(typed), " differs from the one above; if there ",
                       "are several games, pass --columns game=NAME");
      }
      const absl::Status set = SetRule(role, line, reading.Normalized(line, typed), stated);
      if (set.ok()) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(set.message(), "; if this is no rule, pass --columns ", NameOf(role), "="));
    }
  }
  rules = Overlay(rules, stated);
  ReadPreset(columns, rows.front(), reading, rules);
  return absl::OkStatus();
}

}  // namespace tictactoe::formats
