#include "client/formats/rows/facts.h"

#include <algorithm>

#include "client/formats/notation/moves.h"
#include "client/formats/notation/result.h"
#include "client/formats/notation/rules.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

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

void ReadPreset(const Rows& rows, const Columns& columns, Row row, Reading& reading,
                StatedRules& rules) {
  for (const Column* column : columns.For(Role::kPreset)) {
    const auto [text, line] = rows.Get(row, *column);
    if (const std::optional<StatedRules> preset = PresetNamed(text)) {
      // A table's `gomoku` may have been played on any board, so the options adjust it.
      rules =
          Overlay(column->beside_moves ? *preset : Overlay(*preset, reading.options.rules), rules);
    } else if (!text.empty() && text.find_first_of("0123456789") == text.npos &&
               (column->beside_moves ||
                std::ranges::count(columns.For(Role::kGame), column) == 0)) {
      reading.Warn(column->line, "the rules of ", Quote(text),
                   " are not known here; give them as options such as --game");
    }
  }
}

// What a column says of how the game ended.
struct Statement {
  Role role;
  const Column* column;
  std::string text;
  int line;
  ResultWords words;
};

std::vector<Statement> StatementsOf(const Rows& rows, const Columns& columns,
                                    const GameRows& game_rows, const Record& game,
                                    Reading& reading) {
  std::vector<Statement> statements;
  for (const Role role :
       {Role::kWinner, Role::kResult, Role::kState, Role::kReason, Role::kPartOfResult}) {
    for (const Column* column : columns.For(role)) {
      const Row row =
          HasResultsSoFar(rows, *column, game_rows) ? game_rows.back() : game_rows.front();
      const auto [typed, line] = rows.Get(row, *column);
      std::string text = reading.Normalized(line, typed);
      if (IsUnknownResult(text)) continue;
      ResultWords words =
          role <= Role::kResult ? ParseResult(text, game.players) : ParseResult(text);
      // `W` as a result could be a win as well as White. As a state, a side could be on turn or on
      // a drawn board, and a number could be any code.
      const bool is_unclear =
          role == Role::kResult
              ? IsAmong(text, "w")
              : role > Role::kResult && (SideNamed(Plain(text)) || IsInteger(text));
      if (is_unclear || role == Role::kPartOfResult) words = {};
      statements.push_back({role, column, std::move(text), line, words});
    }
  }
  return statements;
}

// The file's own words for the ending, then its note.
std::string NoteFor(const Statement& how, absl::string_view note, bool has_note_column) {
  // These are the API's words for endings that have notes, as `export` writes them.
  if (has_note_column && IsAmong(how.text, "forfeit agreed_draw aborted")) return std::string(note);
  const bool needs_name = how.role != Role::kReason && how.text.size() <= 5;
  return absl::StrCat(needs_name ? how.column->name + " " : "", how.text, note.empty() ? "" : ": ",
                      note);
}

}  // namespace

absl::Status ReadRules(const Rows& rows, const Columns& columns, const GameRows& game_rows,
                       Reading& reading, StatedRules& rules) {
  StatedRules stated;
  for (auto role = Role::kSize; role <= Role::kIllegalLoses;
       role = static_cast<Role>(static_cast<int>(role) + 1)) {
    if (!columns.Has(role)) continue;
    absl::string_view above;
    for (const Row row : game_rows) {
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
  ReadPreset(rows, columns, game_rows.front(), reading, rules);
  return absl::OkStatus();
}

bool HasResultsSoFar(const Rows& rows, const Column& column, const GameRows& game_rows) {
  if (column.beside_moves) return false;
  const auto later_ones_are = [&](absl::string_view text) {
    return std::all_of(game_rows.begin() + 1, game_rows.end(), [&](Row row) {
      return absl::EqualsIgnoreCase(Trim(rows.Get(row, column).text), text);
    });
  };
  return !later_ones_are(Trim(rows.Get(game_rows.front(), column).text)) && !later_ones_are("");
}

void ReadResult(const Rows& rows, const Columns& columns, const GameRows& game_rows,
                Reading& reading, Record& game) {
  const std::vector<Statement> statements = StatementsOf(rows, columns, game_rows, game, reading);
  const Statement *what = nullptr, *how = nullptr;
  for (const Statement& each : statements) {
    const auto& [outcome, reason] = each.words;
    const bool says_how = reason != Result::Reason::kNotStated || each.role == Role::kReason;
    if (says_how && (!how || how->words.reason == Result::Reason::kNotStated)) how = &each;
    if (!outcome) continue;
    const bool refines =
        what && what->words.outcome == Outcome::kNoWinner && WinnerOf(*outcome) == 0;
    if (!what || refines) what = &each;
    // Beside a winner, a number may be a score or a flag.
    if (WinnerOf(*outcome) == WinnerOf(*what->words.outcome) || IsInteger(each.text)) continue;
    // The board can't agree with both, so the game is refused.
    game.steps.push_back({*outcome, each.line});
  }
  if (what == nullptr) {
    for (const Statement& each : statements) {
      const bool may_say_nothing =
          each.role == Role::kState && each.words.reason == Result::Reason::kNotStated;
      if (may_say_nothing || columns.IsFiltered(*each.column)) continue;
      return reading.Warn(each.column->line, "the result ", Quote(each.text), " in ",
                          Quote(each.column->name), " couldn't be read, so it was not checked; ",
                          "if another column has the winner, pass --columns winner=NAME");
    }
    return;
  }
  game.result = Result{*what->words.outcome, how ? how->words.reason : Result::Reason::kNotStated,
                       what->line, /*is_expectation=*/true};
  // A move's note is about the move.
  const bool has_note = columns.Has(Role::kNote) &&
                        (columns.a_game_a_row() || columns.For(Role::kNote)[0]->beside_moves);
  game.note = NoteFor(how ? *how : *what,
                      has_note ? columns.Get(game_rows.front(), Role::kNote).text : "", has_note);
}

}  // namespace tictactoe::formats
