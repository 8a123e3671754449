#include "client/formats/fields.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

// 0, 1 or 2 as a number or a mark; -1 for anything else.
int PlayerNumber(absl::string_view field) {
  if (field == "X" || field == "x") return 1;
  if (field == "O" || field == "o") return 2;
  const int number = ParseInteger(0, "", field).value_or(-1);
  return number >= 0 && number <= 2 ? number : -1;
}

// A whole number written as `1.2E+01`, as spreadsheets and NumPy can.
std::optional<double> Scientific(absl::string_view field) {
  double number = 0;
  if (!absl::StrContains(field, "e+") && !absl::StrContains(field, "E+")) return std::nullopt;
  if (!absl::SimpleAtod(field, &number) || number != std::floor(number)) return std::nullopt;
  return number;
}

}  // namespace

bool Lines::Next() {
  while (!rest_.empty()) {
    text_ = Trim(TakeUntil(rest_, "\n"));
    absl::ConsumePrefix(&rest_, "\n");
    ++number_;
    if (!text_.empty()) return true;
  }
  return false;
}

int CountLineEnds(absl::string_view text) {
  return static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

absl::string_view TakeUntil(absl::string_view& text, absl::string_view stops) {
  const auto stop = std::find_first_of(text.begin(), text.end(), stops.begin(), stops.end());
  const absl::string_view taken = text.substr(0, stop - text.begin());
  text.remove_prefix(taken.size());
  return taken;
}

absl::string_view Trim(absl::string_view text, absl::string_view characters) {
  const auto trims = [&](char c) { return std::ranges::find(characters, c) != characters.end(); };
  while (!text.empty() && trims(text.front())) text.remove_prefix(1);
  while (!text.empty() && trims(text.back())) text.remove_suffix(1);
  return text;
}

bool IsInteger(absl::string_view field) {
  if (Scientific(field)) return true;
  if (!absl::ConsumePrefix(&field, "-")) absl::ConsumePrefix(&field, "+");
  const absl::string_view digits = TakeUntil(field, ".,");
  if (digits.empty() || !std::ranges::all_of(digits, absl::ascii_isdigit)) return false;
  if (field.empty()) return true;
  // `1,000` is more likely a thousand than one.
  return field.size() > 1 && Trim(field.substr(1), "0").empty() && field != ",000";
}

absl::StatusOr<int> ParseInteger(int line, absl::string_view what, absl::string_view field) {
  if (field.empty()) return ErrorAt(line, what, " is missing");
  if (!IsInteger(field)) return ErrorAt(line, what, " ", Quote(field), " is not a whole number");
  if (const std::optional<double> scientific = Scientific(field)) {
    if (std::abs(*scientific) <= std::numeric_limits<int>::max())
      return static_cast<int>(*scientific);
  } else if (int number = 0;
             absl::SimpleAtoi(field.substr(0, field.find_first_of(".,")), &number)) {
    return number;
  }
  return ErrorAt(line, what, " ", Quote(field), " is out of range");
}

absl::StatusOr<int> ParseLength(int line, absl::string_view what, absl::string_view field) {
  absl::StatusOr<int> length = ParseInteger(line, what, field);
  if (length.ok() && *length < 1) return ErrorAt(line, what, " must be at least 1, not ", *length);
  return length;
}

absl::StatusOr<int> ParsePlayer(int line, absl::string_view field) {
  if (const int player = PlayerNumber(field); player > 0) return player;
  return ErrorAt(line, "player ", Quote(field), " is not 1, 2, X or O");
}

absl::StatusOr<int> ParseWinner(int line, absl::string_view field) {
  if (const int winner = PlayerNumber(field); winner >= 0) return winner;
  return ErrorAt(line, "winner ", Quote(field), " is not 0, 1, 2, X or O");
}

absl::StatusOr<BoardSize> ParseSize(int line, absl::string_view field) {
  // A space may stand for the x, since that is what Windows-1252's × reads as.
  const bool has_x = field.find_first_of("xX") != absl::string_view::npos;
  const absl::StatusOr<int> rows =
      ParseLength(line, "size", Trim(TakeUntil(field, has_x ? "xX" : " ")));
  if (!rows.ok()) return rows.status();
  if (field.empty()) return BoardSize{*rows, *rows};
  const absl::StatusOr<int> cols = ParseLength(line, "size after the x", Trim(field.substr(1)));
  if (!cols.ok()) return cols.status();
  return BoardSize{*rows, *cols};
}

std::optional<Move> LetteredCell(absl::string_view field) {
  int row = 0;
  if (field.empty() || !absl::ascii_isalpha(field[0]) ||
      !std::ranges::all_of(field.substr(1), absl::ascii_isdigit) ||
      !absl::SimpleAtoi(field.substr(1), &row)) {
    return std::nullopt;
  }
  return Move{row, absl::ascii_tolower(field[0]) - 'a', 0, Move::Form::kLettered};
}

absl::StatusOr<Move> ParseMove(int line, absl::string_view row, absl::string_view col,
                               absl::string_view player) {
  const absl::StatusOr<int> numbers[] = {ParseInteger(line, "row", row),
                                         ParseInteger(line, "col", col),
                                         player.empty() ? 0 : ParsePlayer(line, player)};
  for (const absl::StatusOr<int>& number : numbers) {
    if (!number.ok()) return number.status();
  }
  return Move{*numbers[0], *numbers[1], *numbers[2]};
}

}  // namespace tictactoe::formats
