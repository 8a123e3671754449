#include "client/formats/notation/moves.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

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
  const int side = TakeLeadingSide(text);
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
  ASSIGN_OR_RETURN(Move move, ParseMove(line, row, col, player));
  if (side != 0 && std::exchange(move.player, side) == 3 - side)
    return ErrorAt(line, "the move names both players");
  return move;
}

// One cell, or several that each have their own brackets, or else their own comma.
absl::Status ReadNumberedCells(int line, absl::string_view text, std::vector<Move>& moves) {
  if (CountOf("([{", text) != CountOf(")]}", text))
    return ErrorAt(line, "the brackets in ", Quote(Trim(text)), " don't pair up");
  const absl::StatusOr<Move> only = ParseNumberedCell(line, text);
  if (only.ok()) {
    moves.push_back(*only);
    return absl::OkStatus();
  }
  const bool bracketed = CountOf(")]", text) > 1;
  for (const absl::string_view piece :
       absl::StrSplit(text, absl::ByAnyChar(bracketed ? ")]" : " \t\n;"))) {
    const absl::string_view cell = Trim(piece, kSeparators);
    if (cell.empty()) continue;
    const absl::StatusOr<Move> move = ParseNumberedCell(line, cell);
    if (!move.ok()) return bracketed ? move.status() : only.status();
    moves.push_back(*move);
  }
  return moves.size() > 1 ? absl::OkStatus() : only.status();
}

// Sides are named before their cells if the first one is, and else after them.
absl::Status ReadLetteredCells(int line, absl::string_view text, std::vector<Move>& moves) {
  int side = TakeLeadingSide(text);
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

std::optional<Move> LetteredCell(absl::string_view field) {
  int row = 0;
  if (field.empty() || !absl::ascii_isalpha(field[0]) || !IsDigits(field.substr(1)) ||
      !absl::SimpleAtoi(field.substr(1), &row)) {
    return std::nullopt;
  }
  return Move{row, absl::ascii_tolower(field[0]) - 'a', 0, Move::Form::kLettered};
}

absl::StatusOr<Move> ParseMove(int line, absl::string_view row, absl::string_view col,
                               absl::string_view player) {
  Move move;
  ASSIGN_OR_RETURN(move.row, ParseInteger(line, "row", row));
  ASSIGN_OR_RETURN(move.col, ParseInteger(line, "col", col));
  ASSIGN_OR_RETURN(move.player, player.empty() ? 0 : ParsePlayer(line, player));
  return move;
}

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

absl::StatusOr<std::vector<Move>> ParseMoves(int line, absl::string_view text) {
  if (!TakeMoveNumber(text) && IsAmong(FirstWord(text), "move")) {
    TakeWord(text);
    text = Trim(text, ",;");
  }
  absl::string_view first_cell = text;
  TakeLeadingSide(first_cell);
  std::vector<Move> moves;
  RETURN_IF_ERROR(StartsWithCell(FirstWord(first_cell)) ? ReadLetteredCells(line, text, moves)
                                                        : ReadNumberedCells(line, text, moves));
  return moves;
}

std::vector<absl::string_view> BareNumbers(absl::string_view text) {
  text = Trim(text, kSeparators);
  // Brackets or a second kind of separator would group the numbers into cells.
  if (text.find_first_of("([") != text.npos) return {};
  const char separator = absl::StrContains(text, ',') ? ',' : ' ';
  std::vector<absl::string_view> numbers;
  for (const absl::string_view piece : absl::StrSplit(text, separator, absl::SkipEmpty())) {
    numbers.push_back(Trim(piece));
    if (!IsDigits(numbers.back())) return {};
  }
  return numbers;
}

absl::Status AddStringOfColumns(int line, absl::string_view digits, bool gravity, Record& game) {
  if (!gravity) {
    return ErrorAt(line, Quote(digits),
                   " is not a move; if it is a string of columns, pass --game connect-four");
  }
  if (absl::StrContains(digits, '0'))
    return ErrorAt(line, "a string of columns counts from 1, but ", Quote(digits), " has a 0");
  for (const char digit : digits)
    game.steps.push_back({Move{.col = digit - '1', .form = Move::Form::kDrop}, line});
  game.origin = Record::Origin::kKnown;
  return absl::OkStatus();
}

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

}  // namespace tictactoe::formats
