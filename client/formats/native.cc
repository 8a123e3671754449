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
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

// Quotes are among them because a spreadsheet may add them.
constexpr absl::string_view kSeparators = " ,\t;()[]{}\"':=\v\f";

// Removes the first word from `text`, leaving the separators after it.
absl::string_view TakeWord(absl::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  return TakeUntil(text, kSeparators);
}

int CountOf(absl::string_view characters, absl::string_view text) {
  int count = 0;
  for (const char c : characters) count += static_cast<int>(std::ranges::count(text, c));
  return count;
}

// Finishes a move whose cell has been read. `rest` may name its player.
absl::StatusOr<Move> WithPlayer(int line, Move move, absl::string_view rest) {
  rest = Trim(rest, kSeparators);
  const absl::StatusOr<int> player = rest.empty() ? 0 : ParsePlayer(line, rest);
  if (!player.ok()) return player.status();
  move.player = *player;
  return move;
}

absl::StatusOr<Move> ReadDrop(int line, absl::string_view text) {
  const absl::StatusOr<int> col = ParseInteger(line, "col", TakeWord(text));
  if (!col.ok()) return col.status();
  return WithPlayer(line, {.col = *col, .form = Move::Form::kDrop}, text);
}

absl::StatusOr<Move> ReadMove(int line, absl::string_view text) {
  if (CountOf("([{", text) != CountOf(")]}", text)) {
    return ErrorAt(line, "the brackets in ", Quote(Trim(text)), " don't pair up");
  }
  absl::string_view rest = text;
  const absl::string_view row = TakeWord(rest);
  if (const std::optional<Move> cell = LetteredCell(row)) return WithPlayer(line, *cell, rest);
  const absl::string_view col = TakeWord(rest), player = TakeWord(rest);
  if (!TakeWord(rest).empty()) {
    return ErrorAt(line, Quote(Trim(text)), " has too many values for a move: row, col, player");
  }
  // Skipping an empty cell, as in `0,,1` or `,0,1`, would take the player for the column.
  const int before_row = CountOf(",;", text.substr(0, row.data() - text.data()));
  const int before_col = CountOf(",;", text.substr(0, col.data() - text.data()));
  if (before_col - before_row > 1) return ErrorAt(line, "col is missing");
  if (before_row > 0 && player.empty()) return ErrorAt(line, "row is missing");
  return ParseMove(line, row, col, player);
}

// The value that a table of (name, value) pairs has for a word, in any case.
template <typename Value, size_t kSize>
std::optional<Value> Find(const std::pair<absl::string_view, Value> (&table)[kSize],
                          absl::string_view word) {
  for (const auto& [name, value] : table) {
    if (absl::EqualsIgnoreCase(word, name)) return value;
  }
  return std::nullopt;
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
  const absl::StatusOr<int> loser = has_loser ? ParsePlayer(line, TakeWord(text)) : 0;
  if (!loser.ok()) return loser.status();
  absl::StatusOr<std::string> note = ParseNote(line, text);
  if (!note.ok()) return note.status();
  if (kind == End::Kind::kIllegalMove && !note->empty())
    return ErrorAt(line, "end illegal takes no note");
  if (!game.note.empty())
    return ErrorAt(line, "the game has already ended; a line --- starts the next");
  game.note = *std::move(note);
  game.steps.push_back({End{*kind, *loser}, line});
  return absl::OkStatus();
}

absl::StatusOr<Turns> ParseTurns(int line, absl::string_view value) {
  if (const auto turns = Find(kTurnNames, absl::StrReplaceAll(value, {{" ", "-"}}))) return *turns;
  return ErrorAt(line, "turns ", Quote(value), " is not alternate, x-first, o-first or free");
}

template <typename T>
absl::Status SetOnce(int line, const absl::StatusOr<T>& value, std::optional<T>& rule) {
  if (!value.ok()) return value.status();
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

}  // namespace

absl::string_view WithoutComment(absl::string_view line) { return TakeUntil(line, "#"); }

absl::StatusOr<std::vector<Move>> ParseOpening(int line, absl::string_view text) {
  std::vector<Move> cells;
  for (absl::string_view word; !(word = TakeWord(text)).empty();) {
    const std::optional<Move> lettered = LetteredCell(word);
    if (!lettered && !IsInteger(word))
      return ErrorAt(line, Quote(word), " is not a cell such as h8 or 7,7");
    const absl::StatusOr<Move> cell =
        lettered ? *lettered : ParseMove(line, word, TakeWord(text), "");
    if (!cell.ok()) return cell.status();
    cells.push_back(*cell);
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

  if (IsInteger(word) || LetteredCell(word)) return AddStep<Move>(line, ReadMove(line, text), game);
  if (keyword == "move") return AddStep<Move>(line, ReadMove(line, Trim(rest, ",;")), game);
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
  return ErrorAt(line, Quote(word),
                 " is neither a cell nor one of size, win, exact, turns, gravity, renju, ",
                 "illegal-loses, opening, move, drop, undo, resign, end and expect");
}

bool IsNativeLine(absl::string_view text) {
  std::vector<ScriptGame> games(1);
  return ReadNativeLine(1, text, games).ok();
}

absl::StatusOr<std::vector<ScriptGame>> ReadNative(absl::string_view text) {
  std::vector<ScriptGame> games(1);
  for (Lines lines(text); lines.Next();) {
    if (absl::Status read = ReadNativeLine(lines.number(), lines.text(), games); !read.ok()) {
      return read;
    }
  }
  if (games.back().line == 0) games.pop_back();
  return games;
}

}  // namespace tictactoe::formats
