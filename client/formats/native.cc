#include "client/formats/native.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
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

absl::StatusOr<Move> ReadMove(int line, absl::string_view text) {
  if (CountOf("([{", text) != CountOf(")]}", text)) {
    return ErrorAt(line, "the brackets in ", Quote(Trim(text)), " don't pair up");
  }
  absl::string_view rest = text;
  const absl::string_view row = TakeWord(rest), col = TakeWord(rest), player = TakeWord(rest);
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

absl::StatusOr<Turns> ParseTurns(int line, absl::string_view value) {
  for (const auto& [name, turns] : kTurnNames) {
    if (absl::EqualsIgnoreCase(absl::StrReplaceAll(value, {{" ", "-"}}), name)) return turns;
  }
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
  if (!value.empty()) return ErrorAt(line, "exact takes no value, but has ", Quote(value));
  rules.exact_length = true;
  return absl::OkStatus();
}

template <typename Action, typename Value>
absl::Status AddStep(int line, const absl::StatusOr<Value>& value, ScriptGame& game) {
  if (value.ok()) game.steps.push_back({Action{*value}, line});
  return value.status();
}

absl::Status ReadExpectation(int line, absl::string_view text, ScriptGame& game) {
  if (absl::EqualsIgnoreCase(text, "draw")) {
    game.steps.push_back({ExpectDraw{}, line});
    return absl::OkStatus();
  }
  if (absl::string_view rest = text; absl::EqualsIgnoreCase(TakeWord(rest), "winner")) {
    return AddStep<ExpectWinner>(line, ParseWinner(line, Trim(rest, kSeparators)), game);
  }
  return ErrorAt(line, "expect takes \"winner\" and a player, or \"draw\", not ", Quote(text));
}

}  // namespace

absl::string_view WithoutComment(absl::string_view line) { return TakeUntil(line, "#"); }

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

  if (IsInteger(word)) return AddStep<Move>(line, ReadMove(line, text), game);
  if (keyword == "move") return AddStep<Move>(line, ReadMove(line, Trim(rest, ",;")), game);
  if (keyword == "resign") return AddStep<Resign>(line, ParsePlayer(line, value), game);
  if (keyword == "expect") return ReadExpectation(line, value, game);
  if (keyword == "size" || keyword == "win" || keyword == "exact" || keyword == "turns") {
    return ReadRule(line, keyword, value, game);
  }
  return ErrorAt(line, Quote(word), " is neither a row number nor one of size, win, exact, turns, ",
                 "move, expect and resign");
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
