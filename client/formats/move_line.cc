#include "client/formats/move_line.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

absl::string_view FirstWord(absl::string_view text) { return TakeWord(text); }

int CountOf(absl::string_view characters, absl::string_view text) {
  int count = 0;
  for (const char c : characters) count += static_cast<int>(std::ranges::count(text, c));
  return count;
}

// Removes a cell such as h8 from the start of a word.
std::optional<Move> TakeLetteredCell(absl::string_view& word) {
  const absl::string_view start = word.substr(0, word.find_first_not_of("0123456789", 1));
  const std::optional<Move> cell = LetteredCell(start);
  if (cell) word.remove_prefix(start.size());
  return cell;
}

bool StartsWithCell(absl::string_view word) { return TakeLetteredCell(word).has_value(); }

// Removes a side that is named before its move, as in `X`, `Player 1:` or `Black plays`. 0 if none
// is.
int TakeLeadingSide(absl::string_view& text) {
  absl::string_view rest = text;
  absl::string_view word = TakeWord(rest);
  if (IsInteger(word) || LetteredCell(word)) return 0;
  if (IsAmong(word, "player")) word = TakeWord(rest);
  const std::optional<int> side = SideNamed(word);
  if (!side || FirstWord(rest).empty()) return 0;
  while (IsAmong(FirstWord(rest), "plays played moves moved at to on")) TakeWord(rest);
  text = Trim(rest, " ,;\t");
  return *side;
}

// ROW COL [PLAYER]
absl::StatusOr<Move> ParseNumberedCell(int line, absl::string_view text) {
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

// One cell, or several that each have their own brackets.
absl::Status ReadNumberedCells(int line, absl::string_view text, std::vector<Move>& moves) {
  const absl::StatusOr<Move> only = ParseNumberedCell(line, text);
  if (only.ok()) moves.push_back(*only);
  if (only.ok() || CountOf(")]", text) < 2) return only.status();
  while (!FirstWord(text).empty()) {
    const absl::StatusOr<Move> move =
        ParseNumberedCell(line, Trim(TakeUntil(text, ")]"), kSeparators));
    if (!move.ok()) return only.status();
    moves.push_back(*move);
    text = absl::ClippedSubstr(text, 1);
  }
  return absl::OkStatus();
}

// Sides are named before their cells if `side`, that of the first, is given, and else after them.
absl::Status ReadLetteredCells(int line, absl::string_view text, int side,
                               std::vector<Move>& moves) {
  const bool sides_lead = side != 0;
  const bool has_brackets = absl::StrContains(text, '(');  // Then `2)` is no move's number.
  for (absl::string_view word; !(word = TakeWord(text)).empty();) {
    absl::string_view number = word;
    const bool numbered =
        !TakeDigits(number).empty() &&
        (absl::ConsumePrefix(&number, ".") ? number.empty() || StartsWithCell(number)
                                           : !has_brackets && absl::StartsWith(text, ")"));
    if (numbered) word = number;
    if (numbered || StartsWithCell(word)) {
      for (std::optional<Move> cell; (cell = TakeLetteredCell(word));
           absl::ConsumePrefix(&word, "-")) {
        cell->player = std::exchange(side, 0);
        moves.push_back(*cell);
      }
      if (!word.empty()) return ErrorAt(line, Quote(word), " is not a cell such as h8");
      continue;
    }
    const std::optional<int> named = SideNamed(word);
    int& owner = sides_lead ? side : moves.back().player;
    if (!named || owner != 0)
      return ErrorAt(line, Quote(word), " is neither a cell such as h8 nor its player");
    owner = *named;
  }
  return side == 0 ? absl::OkStatus() : ErrorAt(line, "the last player has no cell");
}

}  // namespace

std::optional<int> TakeMoveNumber(absl::string_view& text) {
  absl::string_view rest = Trim(text);
  if (absl::StartsWithIgnoreCase(rest, "move")) rest = Trim(rest.substr(4));
  int number = 0;
  if (!absl::SimpleAtoi(TakeDigits(rest), &number) || rest.size() < 2) return std::nullopt;
  const char mark = rest[0];
  rest = rest.substr(1);
  absl::string_view words = rest;
  const absl::string_view first = TakeWord(words), second = TakeWord(words);
  // None of these can be the rest of a move whose row is that number.
  const bool whole_move =
      StartsWithCell(first) || (!IsInteger(first) && SideNamed(first) && !second.empty()) ||
      (mark == ':' && rest[0] == ' ' && IsInteger(second) && !absl::StrContains(rest, ':'));
  const bool numbered =
      mark == ')' || (mark == '.' ? !absl::ascii_isdigit(rest[0])
                                  : absl::StrContains(kSeparators, mark) && whole_move);
  if (!numbered) return std::nullopt;
  text = rest;
  return number;
}

bool StartsAsMoves(absl::string_view text) {
  if (IsAmong(FirstWord(text), "move")) return true;
  TakeMoveNumber(text);
  TakeLeadingSide(text);
  return IsInteger(FirstWord(text)) || StartsWithCell(FirstWord(text));
}

absl::Status ReadMoves(int line, absl::string_view text, std::vector<Step>& steps) {
  const size_t arrow = text.find("->");
  const absl::string_view answer =
      arrow == text.npos ? "" : Trim(text.substr(arrow + 2), kSeparators);
  text = text.substr(0, arrow);
  if (!TakeMoveNumber(text) && IsAmong(FirstWord(text), "move")) {
    TakeWord(text);
    text = Trim(text, ",;");
  }
  const int side = TakeLeadingSide(text);
  std::vector<Move> moves;
  const bool lettered = StartsWithCell(FirstWord(text));
  RETURN_IF_ERROR(lettered ? ReadLetteredCells(line, text, side, moves)
                           : ReadNumberedCells(line, text, moves));
  if (side != 0 && !moves.empty() && std::exchange(moves[0].player, side) == 3 - side)
    return ErrorAt(line, "the move names both players");
  for (const Move& move : moves) steps.push_back({move, line});
  if (arrow == absl::string_view::npos) return absl::OkStatus();
  const absl::StatusOr<Step> expected = ParseResult(line, answer);
  if (expected.ok()) steps.push_back(*expected);
  return expected.status();
}

std::string ColumnDigits(absl::string_view text, bool among_others) {
  constexpr size_t kMoreThanAMove = 4;  // No move has this many values, nor a row this many digits.
  std::string digits(TakeWord(text));
  const bool apart = digits.size() == 1;
  while (apart && FirstWord(text).size() == 1) absl::StrAppend(&digits, TakeWord(text));
  if (!apart && (among_others || digits.size() >= kMoreThanAMove) && IsInteger(FirstWord(text)))
    TakeWord(text);
  const bool plain = std::ranges::all_of(digits, absl::ascii_isdigit) && FirstWord(text).empty();
  return plain && (!apart || digits.size() == 1 || digits.size() >= kMoreThanAMove) ? digits : "";
}

absl::Status ReadColumns(int line, absl::string_view digits, const Reading& reading,
                         ScriptGame& game) {
  if (!game.rules.gravity && !reading.options.gravity) {
    return ErrorAt(line, Quote(digits),
                   " is not a move; if it is a string of columns, pass --game connect-four");
  }
  if (absl::StrContains(digits, '0'))
    return ErrorAt(line, "a string of columns counts from 1, but ", Quote(digits), " has a 0");
  for (const char digit : digits)
    game.steps.push_back({Move{.col = digit - '1', .form = Move::Form::kDrop}, line});
  game.origin = ScriptGame::Origin::kKnown;
  return absl::OkStatus();
}

absl::Status ReadWholeGame(int line, absl::string_view text, const Reading& reading,
                           ScriptGame& game) {
  const std::string digits = ColumnDigits(text);
  return digits.empty() ? ReadMoves(line, text, game.steps)
                        : ReadColumns(line, digits, reading, game);
}

}  // namespace tictactoe::formats
