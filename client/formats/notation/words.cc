#include "client/formats/notation/words.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

constexpr std::pair<absl::string_view, int> kSides[] = {
    {"x", 1},     {"o", 2},  {"b", 1},  {"w", 2},   {"black", 1},
    {"white", 2}, {"p1", 1}, {"p2", 2}, {"red", 1}, {"yellow", 2}};

// A whole number written as `1.2E+01`, as spreadsheets and NumPy can.
std::optional<double> Scientific(absl::string_view field) {
  double number = 0;
  if (!absl::StrContains(field, "e+") && !absl::StrContains(field, "E+")) return std::nullopt;
  if (!absl::SimpleAtod(field, &number) || number != std::floor(number)) return std::nullopt;
  return number;
}

}  // namespace

bool IsAmong(absl::string_view word, absl::string_view words) {
  for (const absl::string_view each : absl::StrSplit(words, ' ')) {
    if (absl::EqualsIgnoreCase(each, word)) return true;
  }
  return false;
}

std::string Plain(absl::string_view name) {
  std::string plain = absl::AsciiStrToLower(name);
  std::erase_if(plain, [](char c) { return !absl::ascii_isalnum(c); });
  return plain;
}

bool Lines::Next() {
  while (!rest_.empty()) {
    text_ = Trim(TakeUntil(rest_, "\r\n"));
    absl::ConsumePrefix(&rest_, "\r");
    absl::ConsumePrefix(&rest_, "\n");
    ++number_;
    if (!text_.empty()) return true;
  }
  return false;
}

void WarnOfUndecodedLines(absl::string_view typed, Reading& reading, absl::string_view part) {
  for (Lines lines(typed); lines.Next();) {
    if (absl::StrContains(lines.text(), part))
      reading.WarnIfUndecoded(lines.number(), lines.text());
  }
}

int CountLineEnds(absl::string_view text) {
  int count = 0;
  for (size_t i = 0; i < text.size(); ++i)
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  return count;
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

absl::string_view TakeWord(absl::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  return TakeUntil(text, kSeparators);
}

absl::string_view FirstWord(absl::string_view text) { return TakeWord(text); }

absl::string_view TakeDigits(absl::string_view& text) {
  const absl::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool NeedsApostrophe(absl::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.empty()) return false;
  const std::string first = Normalize(CharacterAt(text));
  return first.empty() || absl::StrContains("=+-@ \t\n", first);
}

std::optional<int> SideNamed(absl::string_view field) {
  if (absl::StartsWithIgnoreCase(field, "player")) field = Trim(field.substr(6), " _");
  if (!IsInteger(field)) return Find(kSides, field);
  const int number = ParseInteger(0, "", field).value_or(0);
  return number == 1 || number == 2 ? std::optional(number) : std::nullopt;
}

bool IsDigits(absl::string_view field) {
  return !field.empty() && std::ranges::all_of(field, absl::ascii_isdigit);
}

bool IsInteger(absl::string_view field) {
  if (Scientific(field)) return true;
  if (!absl::ConsumePrefix(&field, "-")) absl::ConsumePrefix(&field, "+");
  if (!IsDigits(TakeUntil(field, ".,"))) return false;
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
  if (const std::optional<int> side = SideNamed(field)) return *side;
  return ErrorAt(line, "player ", Quote(field), " is not 1, 2, X or O");
}

absl::StatusOr<int> ParseWinner(int line, absl::string_view field) {
  if (const std::optional<int> side = SideNamed(field)) return *side;
  if (IsInteger(field) && ParseInteger(line, "", field).value_or(-1) == 0) return 0;
  return ErrorAt(line, "winner ", Quote(field), " is not 0, 1, 2, X or O");
}

}  // namespace tictactoe::formats
