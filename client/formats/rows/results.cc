#include <algorithm>

#include "client/formats/notation/result.h"
#include "client/formats/notation/words.h"
#include "client/formats/rows/facts.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

// No result is longer, and it bounds the work for a value that many games share.
constexpr size_t kLongestResult = 256;

// What one column says of how a game ended.
struct Statement {
  Role role;
  const Column* column;
  std::string text;
  int line;
  ResultWords words;
};

bool ChangesDuringGame(const Column& column, const GameRows& rows) {
  if (column.beside_moves) return false;
  const auto later_ones_are = [&](absl::string_view text) {
    return std::all_of(rows.begin() + 1, rows.end(), [&](Row row) {
      return absl::EqualsIgnoreCase(Trim(column.Get(row).text), text);
    });
  };
  return !later_ones_are(Trim(column.Get(rows.front()).text)) && !later_ones_are("");
}

Statement StatementAt(const Columns& columns, Role role, const Column& column, Row row,
                      const Record& game, Reading& reading) {
  const auto [typed, line] = columns.rows().Get(row, column);
  Statement said{role, &column, reading.Normalized(line, CutUtf8(typed, kLongestResult)), line};
  const std::string& text = said.text;
  if (role == Role::kWinner || role == Role::kResult) {
    // As a result, `W` could be a win as well as White.
    if (role == Role::kWinner || !IsAmong(text, "w"))
      said.words = ParseResult(text, game.players, columns.HoldsIds(column));
  } else if (role != Role::kMaybeResult && !SideNamed(Plain(text)) && !IsInteger(text)) {
    // As a state, a lone side could be on turn or on a drawn board, and a number could be any code.
    said.words = ParseResult(text);
  }
  return said;
}

// In order of authority.
std::vector<Statement> StatementsOf(const Columns& columns, const GameRows& rows,
                                    const Record& game, Reading& reading) {
  std::vector<Statement> statements;
  for (const Role role : {Role::kWinner, Role::kResult, Role::kState, Role::kEndReason,
                          Role::kReason, Role::kMaybeResult}) {
    for (const Column* column : columns.For(role)) {
      const Row row = ChangesDuringGame(*column, rows) ? rows.back() : rows.front();
      // A move may have a reason and a score of its own.
      const bool is_of_move = !column->beside_moves && HasMove(columns, row);
      if (is_of_move && (role == Role::kReason || role == Role::kMaybeResult)) continue;
      Statement said = StatementAt(columns, role, *column, row, game, reading);
      if (!IsUnknownResult(said.text)) statements.push_back(std::move(said));
    }
  }
  return statements;
}

bool GivesReason(const Statement& said) { return said.words.reason != Result::Reason::kNotStated; }

void WarnOfUnread(const std::vector<Statement>& statements, const Record& game, Reading& reading) {
  for (const Statement& said : statements) {
    const bool may_say_nothing = said.role == Role::kState || said.role == Role::kReason;
    if ((may_say_nothing && !GivesReason(said)) || IsAmong(said.text, "false")) continue;
    const std::string name = Quote(said.column->name);
    if (said.role == Role::kMaybeResult) {
      return reading.Warn(said.column->line, name, " may state a result, which was not checked; ",
                          "if a column has the winner, pass --columns winner=NAME");
    }
    return reading.Warn(
        said.column->line, "the result ", Quote(said.text), " in ", name,
        " couldn't be read, so it was not checked; if another column has the winner, pass ",
        "--columns winner=NAME",
        game.players[0].empty() ? ", or if it is a name, player_1=NAME,player_2=NAME" : "");
  }
}

// The file's own words for the ending, then its note.
std::string NoteFor(const Columns& columns, Row row, const Statement& how) {
  // A move's note is about the move.
  const bool has_notes = columns.Has(Role::kNote) &&
                         (columns.a_game_a_row() || columns.For(Role::kNote)[0]->beside_moves);
  const absl::string_view note = has_notes ? columns.Get(row, Role::kNote).text : "";
  // These are the API's words for endings that have notes, as `export` writes them.
  if (has_notes && IsAmong(how.text, "forfeit agreed_draw aborted")) return std::string(note);
  const bool needs_name = how.role != Role::kEndReason && how.text.size() <= 5;
  return absl::StrCat(needs_name ? how.column->name + " " : "", how.text, note.empty() ? "" : ": ",
                      note);
}

}  // namespace

const Column* ColumnOfWinnersSoFar(const Columns& columns, const GameRows& rows) {
  const auto& best = columns.For(columns.Has(Role::kWinner) ? Role::kWinner : Role::kResult);
  return !best.empty() && ChangesDuringGame(*best[0], rows) ? best[0] : nullptr;
}

void ReadWinnerSoFar(const Columns& columns, const Column& column, Row row, Reading& reading,
                     Record& game) {
  const Statement said = StatementAt(columns, Role::kWinner, column, row, game, reading);
  if (said.words.outcome) game.steps.push_back({*said.words.outcome, said.line});
}

void ReadResult(const Columns& columns, const GameRows& rows, Reading& reading, Record& game) {
  const std::vector<Statement> statements = StatementsOf(columns, rows, game, reading);
  const Statement *what = nullptr, *how = nullptr;
  for (const Statement& said : statements) {
    const bool is_reason = said.role == Role::kEndReason || said.role == Role::kReason;
    if ((GivesReason(said) || is_reason) && (how == nullptr || !GivesReason(*how))) how = &said;
    const std::optional<Outcome> outcome = said.words.outcome;
    if (!outcome) continue;
    if (what == nullptr || (what->words.outcome == Outcome::kNoWinner && WinnerOf(*outcome) == 0))
      what = &said;
    // Beside a winner, a reason may be free text, and a number may be a score or a flag.
    if (WinnerOf(*outcome) == WinnerOf(*what->words.outcome) || is_reason || IsInteger(said.text))
      continue;
    reading.Warn(said.line, Quote(what->column->name), " and ", Quote(said.column->name),
                 " give different results, and the game is held to both");
    game.steps.push_back({*outcome, said.line});
  }
  if (what == nullptr) return WarnOfUnread(statements, game, reading);
  game.result = Result{*what->words.outcome, how ? how->words.reason : Result::Reason::kNotStated,
                       what->line, /*is_expectation=*/true};
  game.note = NoteFor(columns, rows.front(), how ? *how : *what);
}

}  // namespace tictactoe::formats
