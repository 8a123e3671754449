#include "client/formats/native.h"

#include <algorithm>
#include <optional>

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/formats/fields.h"
#include "client/formats/move_line.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

absl::StatusOr<Move> ReadDrop(int line, absl::string_view text) {
  ASSIGN_OR_RETURN(const int col, ParseInteger(line, "col", TakeWord(text)));
  text = Trim(text, kSeparators);
  ASSIGN_OR_RETURN(const int player, text.empty() ? 0 : ParsePlayer(line, text));
  return Move{0, col, player, Move::Form::kDrop};
}

// Plain words, or a string in quotes with C's escapes.
absl::StatusOr<std::string> ParseNote(int line, absl::string_view text) {
  text = Trim(text, " \t\n,;");
  if (!absl::ConsumePrefix(&text, "\"")) return std::string(text);
  if (!absl::ConsumeSuffix(&text, "\""))
    return ErrorAt(line, "the note has no closing quote; write a # in it as \\043");
  std::string note;
  if (absl::CUnescape(text, &note) && IsUtf8(note)) return note;
  return ErrorAt(line, "the note ", Quote(text), " has a bad escape; write a backslash as two");
}

absl::Status ReadEnd(int line, absl::string_view text, ScriptGame& game) {
  const absl::string_view word = TakeWord(text);
  const std::optional<End::Kind> kind = Find(kEndNames, word);
  if (!kind) return ErrorAt(line, "end takes draw, abort, forfeit or illegal, not ", Quote(word));
  const bool has_loser = kind == End::Kind::kForfeit || kind == End::Kind::kIllegalMove;
  ASSIGN_OR_RETURN(const int loser, has_loser ? ParsePlayer(line, TakeWord(text)) : 0);
  ASSIGN_OR_RETURN(std::string note, ParseNote(line, text));
  if (kind == End::Kind::kIllegalMove && !note.empty())
    return ErrorAt(line, "end illegal takes no note");
  if (!game.note.empty())
    return ErrorAt(line, "the game has already ended; a line --- starts the next");
  game.note = std::move(note);
  game.steps.push_back({End{*kind, loser}, line});
  return absl::OkStatus();
}

template <typename T>
absl::Status SetOnce(int line, const absl::StatusOr<T>& value, std::optional<T>& rule) {
  RETURN_IF_ERROR(value.status());
  if (rule && *rule != *value) {
    return ErrorAt(line, "this rule is already set otherwise; a line --- starts the next game");
  }
  rule = *value;
  return absl::OkStatus();
}

absl::Status ReadRule(int line, absl::string_view keyword, absl::string_view value,
                      ScriptGame& game) {
  if (!game.steps.empty()) {
    return ErrorAt(line, Quote(keyword),
                   " comes after a move; put it before the game's first move, ",
                   "or start the next game with --- or size above it");
  }
  StatedRules& rules = game.rules;
  if (keyword == "size") return SetOnce(line, ParseSize(line, value), rules.size);
  if (keyword == "win") return SetOnce(line, ParseLength(line, "win", value), rules.win_length);
  if (keyword == "turns") return SetOnce(line, ParseTurns(line, value), rules.turns);
  if (keyword == "opening") return SetOnce(line, ParseOpening(line, value), rules.opening);
  if (!value.empty()) return ErrorAt(line, keyword, " takes no value, but has ", Quote(value));
  bool StatedRules::*const rule = Find(kSwitches, keyword).value();
  rules.*rule = true;
  return absl::OkStatus();
}

template <typename Action, typename Value>
absl::Status AddStep(int line, const absl::StatusOr<Value>& value, ScriptGame& game) {
  if (value.ok()) game.steps.push_back({Action{*value}, line});
  return value.status();
}

absl::Status ReadExpectation(int line, absl::string_view text, ScriptGame& game) {
  if (const bool draw = absl::EqualsIgnoreCase(text, "draw");
      draw || absl::EqualsIgnoreCase(text, "aborted")) {
    game.steps.push_back(draw ? Step{ExpectDraw{}, line} : Step{ExpectAborted{}, line});
    return absl::OkStatus();
  }
  if (absl::string_view rest = text; absl::EqualsIgnoreCase(TakeWord(rest), "winner")) {
    return AddStep<ExpectWinner>(line, ParseWinner(line, Trim(rest, kSeparators)), game);
  }
  return ErrorAt(line, "expect takes \"winner\" and a player, \"draw\" or \"aborted\", not ",
                 Quote(text));
}

bool HasStatement(absl::string_view text) {
  for (Lines lines(text); lines.Next();) {
    std::vector<ScriptGame> games(1);
    if (ReadNativeLine(1, lines.text(), games).ok() && games[0].line != 0) return true;
  }
  return false;
}

// Short ones are more likely a move that lacks its column.
bool IsStringOfColumns(const std::string& digits, const ScriptGame& game, const Reading& reading) {
  if (game.origin == ScriptGame::Origin::kKnown) return !digits.empty();
  if (!game.steps.empty()) return false;
  return game.rules.gravity || reading.options.gravity
             ? digits.size() > 1
             : digits.size() > 2 && !absl::StrContains(digits, '0');
}

// Follows the numbers that lines of moves start with. They may count lines or moves.
class Numbering {
 public:
  // Call it after each line has been read.
  absl::Status Check(int line, absl::string_view text, const ScriptGame& game, Reading& reading) {
    const std::optional<int> number = TakeMoveNumber(text);
    if (!number) return absl::OkStatus();
    const int previous = std::exchange(number_, *number);
    const bool is_first = std::exchange(game_line_, game.line) != game.line;
    int moves = 0;
    for (auto step = game.steps.rbegin(); step != game.steps.rend() && step->line == line; ++step)
      moves += std::holds_alternative<Move>(step->action);
    const int previous_moves = std::exchange(moves_, moves);
    if (is_first) return absl::OkStatus();
    if (*number < previous)
      return ErrorAt(line, "move ", *number, " follows move ", previous,
                     "; put the moves in order, and a line --- between games");
    if (*number - previous > previous_moves)
      reading.Warn(line, "move ", *number, " follows move ", previous, ", so some may be missing");
    return absl::OkStatus();
  }

 private:
  // Of the last numbered line.
  int game_line_ = 0;
  int number_ = 0;
  int moves_ = 0;
};

}  // namespace

absl::StatusOr<Turns> ParseTurns(int line, absl::string_view value) {
  if (const auto turns = Find(kTurnNames, absl::StrReplaceAll(value, {{" ", "-"}, {"_", "-"}})))
    return *turns;
  return ErrorAt(line, "turns ", Quote(value), " is not alternate, x-first, o-first or free");
}

absl::string_view WithoutComment(absl::string_view line) { return TakeUntil(line, "#"); }

absl::StatusOr<std::vector<Move>> ParseOpening(int line, absl::string_view text) {
  std::vector<Move> cells;
  for (absl::string_view word; !(word = TakeWord(text)).empty();) {
    const std::optional<Move> lettered = LetteredCell(word);
    if (!lettered && !IsInteger(word))
      return ErrorAt(line, Quote(word), " is not a cell such as h8 or 7,7");
    ASSIGN_OR_RETURN(const Move cell,
                     lettered ? *lettered : ParseMove(line, word, TakeWord(text), ""));
    cells.push_back(cell);
  }
  if (cells.empty()) return ErrorAt(line, "the opening has no cell");
  return cells;
}

absl::Status ReadNativeLine(int line, absl::string_view text, std::vector<ScriptGame>& games) {
  text = WithoutComment(text);
  absl::string_view rest = text;
  const absl::string_view word = TakeWord(rest);
  const std::string keyword = absl::AsciiStrToLower(word);
  const absl::string_view value = Trim(rest, kSeparators);
  if (word.empty() || (keyword == "sep" && value.empty())) return absl::OkStatus();

  const bool divides = word.size() >= 3 && Trim(word, "-").empty() && value.empty();
  if (divides ? games.back().line != 0 : keyword == "size" && !games.back().steps.empty()) {
    games.emplace_back();
  }
  if (divides) return absl::OkStatus();
  ScriptGame& game = games.back();
  if (game.line == 0) game.line = line;

  if (StartsAsMoves(text)) return ReadMoves(line, text, game.steps);
  if (keyword == "drop") return AddStep<Move>(line, ReadDrop(line, value), game);
  if (keyword == "undo")
    return AddStep<TakeBack>(line, value.empty() ? 1 : ParseLength(line, "undo", value), game);
  if (keyword == "end") return ReadEnd(line, rest, game);
  if (keyword == "resign") return AddStep<Resign>(line, ParsePlayer(line, value), game);
  if (keyword == "expect") return ReadExpectation(line, value, game);
  if (keyword == "size" || keyword == "win" || keyword == "turns" || keyword == "opening" ||
      Find(kSwitches, keyword)) {
    return ReadRule(line, keyword, value, game);
  }
  // ReadNative tells a mistyped word from a file that is no script.
  return absl::NotFoundError(
      ErrorAt(line, Quote(word),
              " is neither a cell nor one of size, win, exact, turns, gravity, renju, ",
              "illegal-loses, opening, move, drop, undo, resign, end and expect")
          .message());
}

bool IsNativeLine(absl::string_view text) {
  std::vector<ScriptGame> games(1);
  return ReadNativeLine(1, text, games).ok();
}

Games ReadNative(absl::string_view text, Reading& reading) {
  std::vector<ScriptGame> games(1);
  Numbering numbering;
  for (Lines lines(text); lines.Next();) {
    const int line = lines.number();
    const absl::string_view statement = WithoutComment(lines.text());
    const std::string columns =
        ColumnDigits(statement, games.back().origin == ScriptGame::Origin::kKnown);
    if (IsStringOfColumns(columns, games.back(), reading)) {
      if (!games.back().steps.empty()) games.push_back({.rules = games.back().rules});
      games.back().line = line;
      RETURN_IF_ERROR(ReadColumns(line, columns, reading, games.back()));
      continue;
    }
    absl::Status read = ReadNativeLine(line, statement, games);
    if (read.ok()) read = numbering.Check(line, statement, games.back(), reading);
    if (absl::IsNotFound(read) && !HasStatement(text))
      return NoGameAt(line, ": no line is a move or a rule, and the first is ",
                      Quote(lines.text()));
    if (!read.ok()) return absl::InvalidArgumentError(read.message());
  }
  if (games.back().line == 0) games.pop_back();
  return games;
}

}  // namespace tictactoe::formats
