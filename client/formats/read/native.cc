#include "client/formats/read/native.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/moves.h"
#include "client/formats/notation/result.h"
#include "client/formats/notation/rules.h"
#include "client/formats/read/layout.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr std::pair<absl::string_view, End::Kind> kEndNames[] = {
    {"draw", End::Kind::kDraw},
    {"abort", End::Kind::kAbort},
    {"forfeit", End::Kind::kForfeit},
    {"illegal", End::Kind::kIllegalMove}};

// Moves, and then a score such as `1-0`, or `->` and the winner so far.
absl::Status ReadMoves(int line, absl::string_view text, Record& game) {
  const size_t arrow = text.find("->");
  absl::string_view cells = text.substr(0, arrow);
  const absl::string_view score = TakeScore(cells);
  ASSIGN_OR_RETURN(const std::vector<Move> moves, ParseMoves(line, cells));
  for (const Move& move : moves) game.steps.push_back({move, line});
  if (const auto outcome = score.empty() ? std::nullopt : ParseResult(score).outcome) {
    game.result = Result{*outcome, Result::Reason::kNotStated, line};
    game.note = std::string(score);
  }
  if (arrow == text.npos) return absl::OkStatus();
  const absl::string_view answer = Trim(text.substr(arrow + 2), kSeparators);
  const std::optional<Outcome> expected = ParseResult(answer).outcome;
  if (!expected) return ErrorAt(line, "winner ", Quote(answer), " is not 0, 1, 2, X, O or draw");
  game.steps.push_back({*expected, line});
  return absl::OkStatus();
}

absl::StatusOr<Move> ReadDrop(int line, absl::string_view text) {
  ASSIGN_OR_RETURN(const int col, ParseInteger(line, "col", TakeWord(text)));
  text = Trim(text, kSeparators);
  ASSIGN_OR_RETURN(const int player, text.empty() ? 0 : ParsePlayer(line, text));
  return Move{0, col, player, Move::Form::kDrop};
}

// Removes a string in quotes, with C's escapes, from the start of the text.
absl::StatusOr<std::string> TakeQuoted(int line, absl::string_view what, absl::string_view& text) {
  text = Trim(text);
  if (!absl::ConsumePrefix(&text, "\"")) return ErrorAt(line, what, " needs quotes around it");
  size_t end = 0;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  if (end >= text.size())
    return ErrorAt(line, what, " has no closing quote; write a # in it as \\043");
  const absl::string_view escaped = text.substr(0, end);
  text.remove_prefix(end + 1);
  if (std::string value; absl::CUnescape(escaped, &value) && IsUtf8(value)) return value;
  return ErrorAt(line, what, " ", Quote(escaped), " has a bad escape; write a backslash as two");
}

// Plain words, or one string in quotes.
absl::StatusOr<std::string> ParseText(int line, absl::string_view what, absl::string_view text) {
  text = Trim(text, " \t\n,;");
  if (!absl::StartsWith(text, "\"")) return std::string(text);
  ASSIGN_OR_RETURN(std::string value, TakeQuoted(line, what, text));
  if (!text.empty()) return ErrorAt(line, Quote(text), " follows ", what, "'s closing quote");
  return value;
}

absl::Status ReadPlayers(int line, absl::string_view text, Record& game) {
  if (!game.steps.empty())
    return ErrorAt(line, "players comes after a move; put --- or size above it, for a new game");
  for (std::string& name : game.players) {
    ASSIGN_OR_RETURN(name, TakeQuoted(line, "each of the two names", text));
  }
  return Trim(text).empty() ? absl::OkStatus() : ErrorAt(line, "players takes only two names");
}

absl::Status ReadEnd(int line, absl::string_view text, Record& game) {
  const absl::string_view word = TakeWord(text);
  const std::optional<End::Kind> kind = Find(kEndNames, word);
  if (!kind) return ErrorAt(line, "end takes draw, abort, forfeit or illegal, not ", Quote(word));
  const bool has_loser = kind == End::Kind::kForfeit || kind == End::Kind::kIllegalMove;
  ASSIGN_OR_RETURN(const int loser, has_loser ? ParsePlayer(line, TakeWord(text)) : 0);
  ASSIGN_OR_RETURN(std::string note, ParseText(line, "the note", text));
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

absl::Status ReadRule(int line, absl::string_view keyword, absl::string_view value, Record& game) {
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

absl::StatusOr<Outcome> ParseExpectation(int line, absl::string_view text) {
  if (IsAmong(text, "draw")) return Outcome::kDraw;
  if (IsAmong(text, "aborted")) return Outcome::kAborted;
  if (absl::string_view rest = text; IsAmong(TakeWord(rest), "winner")) {
    ASSIGN_OR_RETURN(const int winner, ParseWinner(line, Trim(rest, kSeparators)));
    return WinFor(winner);
  }
  return ErrorAt(line, "expect takes \"winner\" and a player, \"draw\" or \"aborted\", not ",
                 Quote(text));
}

// For a keyword that is one of drop, undo, resign and expect.
absl::StatusOr<Step> ParseStep(int line, absl::string_view keyword, absl::string_view value) {
  Step step{.line = line};
  if (keyword == "drop") {
    ASSIGN_OR_RETURN(step.action, ReadDrop(line, value));
  } else if (keyword == "undo") {
    ASSIGN_OR_RETURN(const int count, value.empty() ? 1 : ParseLength(line, "undo", value));
    step.action = TakeBack{count};
  } else if (keyword == "resign") {
    ASSIGN_OR_RETURN(const int loser, ParsePlayer(line, value));
    step.action = End{End::Kind::kResignation, loser};
  } else {
    ASSIGN_OR_RETURN(step.action, ParseExpectation(line, value));
  }
  return step;
}

bool HasStatement(absl::string_view text) {
  for (Lines lines(text); lines.Next();) {
    std::vector<Record> games(1);
    if (ReadNativeLine(1, lines.text(), games).ok() && games[0].line != 0) return true;
  }
  return false;
}

// Follows the numbers that lines of moves start with. They may count lines or moves.
class Numbering {
 public:
  // Call it after each line has been read.
  absl::Status Check(int line, absl::string_view text, const Record& game, Reading& reading) {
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

absl::string_view WithoutComment(absl::string_view line) { return TakeUntil(line, "#"); }

absl::Status ReadNativeLine(int line, absl::string_view text, std::vector<Record>& games) {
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
  Record& game = games.back();
  if (game.line == 0) game.line = line;

  if (StartsAsMoves(text)) return ReadMoves(line, text, game);
  if (IsAmong(keyword, "drop undo resign expect")) {
    ASSIGN_OR_RETURN(const Step step, ParseStep(line, keyword, value));
    game.steps.push_back(step);
    return absl::OkStatus();
  }
  if (keyword == "end") return ReadEnd(line, rest, game);
  if (IsAmong(keyword, "size win turns opening") || Find(kSwitches, keyword))
    return ReadRule(line, keyword, value, game);
  // With other punctuation after them, these two would be a table's header.
  if (keyword == "players" && absl::StartsWith(rest, " ")) return ReadPlayers(line, rest, game);
  if (keyword == "date" && absl::StartsWith(rest, " ") && !value.empty() &&
      !absl::ascii_isalpha(Trim(rest)[0])) {
    if (!game.date.empty()) return ErrorAt(line, "the game has a date; a line --- starts the next");
    ASSIGN_OR_RETURN(game.date, ParseText(line, "the date", rest));
    return absl::OkStatus();
  }
  // ReadNative tells a mistyped word from a file that is no script.
  return absl::NotFoundError(
      ErrorAt(line, Quote(word),
              " is neither a cell nor one of size, win, exact, turns, gravity, renju, ",
              "illegal-loses, opening, players, date, move, drop, undo, resign, end and expect")
          .message());
}

bool IsNativeLine(absl::string_view text) {
  std::vector<Record> games(1);
  return ReadNativeLine(1, text, games).ok();
}

Records ReadNative(absl::string_view typed, Reading& reading) {
  for (Lines lines(typed); lines.Next();)
    reading.WarnIfUndecoded(lines.number(), WithoutComment(lines.text()));
  const std::string text = Normalize(typed);
  const Layout layout = LayoutOf(text, reading.options.rules);
  std::vector<Record> games(1);
  Numbering numbering;
  for (Lines lines(text); lines.Next();) {
    const int line = lines.number();
    const absl::string_view statement = WithoutComment(lines.text());
    const bool gravity = games.back().rules.gravity || reading.options.rules.gravity;
    // Without gravity, a long string of columns gets advice, and any other line is a move.
    const bool may_be_columns =
        layout == Layout::kColumnsALine && (gravity || FirstWord(statement).size() > 2);
    const std::string columns = may_be_columns ? ColumnDigits(statement) : "";
    // A score ends a game in any layout.
    const bool parts_games = layout == Layout::kCellsALine || games.back().result;
    if (!columns.empty() || (parts_games && StartsAsMoves(statement))) {
      RETURN_IF_ERROR(reading.CheckSize(games.back()));
      if (!games.back().steps.empty()) games.push_back({.rules = games.back().rules});
      games.back().line = line;
    }
    absl::Status read = columns.empty() ? ReadNativeLine(line, statement, games)
                                        : AddStringOfColumns(line, columns, gravity, games.back());
    if (read.ok()) read = numbering.Check(line, statement, games.back(), reading);
    if (absl::IsNotFound(read) && !HasStatement(text))
      return NoGameAt(line, ": no line is a move or a rule, and the first is ",
                      Quote(lines.text()));
    if (read.ok()) continue;
    const bool lists_numbers = !gravity && BareNumbers(statement).size() >= kMoreThanAMove;
    return absl::InvalidArgumentError(absl::StrCat(
        read.message(), lists_numbers ? "; for a game a line, as columns pass --game connect-four, "
                                        "or as numbered cells put the header moves above them"
                                      : ""));
  }
  if (games.back().line == 0) games.pop_back();
  return games;
}

}  // namespace tictactoe::formats
