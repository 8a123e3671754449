#pragma once

// Lines, words, numbers and sides.

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "client/formats/reading.h"

namespace tictactoe::formats {

// The value that a table of (name, value) pairs has for a word, in any case.
template <typename Value, size_t kSize>
std::optional<Value> Find(const std::pair<absl::string_view, Value> (&table)[kSize],
                          absl::string_view word) {
  for (const auto& [name, value] : table) {
    if (absl::EqualsIgnoreCase(word, name)) return value;
  }
  return std::nullopt;
}

// Whether `word` is among the `words`, which have spaces between them.
bool IsAmong(absl::string_view word, absl::string_view words);

// The ASCII letters and digits of a name, in lower case: `Move_Row` gives `moverow`.
std::string Plain(absl::string_view name);

// Walks the lines that aren't blank, whatever their ends: `for (Lines lines(text); lines.Next();)`.
class Lines {
 public:
  explicit Lines(absl::string_view text) : rest_(text) {}

  bool Next();
  absl::string_view text() const { return text_; }  // Without the spaces around it.
  int number() const { return number_; }

 private:
  absl::string_view rest_;
  absl::string_view text_;
  int number_ = 0;
};

// Warns of each line that wasn't decoded, among those that have `part` in them.
void WarnOfUndecodedLines(absl::string_view typed, Reading& reading, absl::string_view part = "");

int CountLineEnds(absl::string_view text);

// Removes and returns what comes before the first of `stops`, or everything.
absl::string_view TakeUntil(absl::string_view& text, absl::string_view stops);

// `text` without any of `characters` at either end.
absl::string_view Trim(absl::string_view text, absl::string_view characters = " \t\r\n");

// What may stand between values. Quotes are among them because a spreadsheet may add them.
inline constexpr absl::string_view kSeparators = " ,\t\n;()[]{}\"':=";

// Removes the first word from `text`, leaving the separators after it.
absl::string_view TakeWord(absl::string_view& text);
absl::string_view FirstWord(absl::string_view text);
absl::string_view TakeDigits(absl::string_view& text);

// Whether a spreadsheet might take the text for a formula, or trim it, or would but for the
// apostrophes at its start. In CSV such text has one more apostrophe, which keeps it as it is.
bool NeedsApostrophe(absl::string_view text);

// 1 for X or Black and 2 for O or White, however that is written. Nothing for anything else.
std::optional<int> SideNamed(absl::string_view field);

bool IsDigits(absl::string_view field);
// Whether `field` is a whole number of any size. `1.0` and `1,0` are 1, as spreadsheets write it.
bool IsInteger(absl::string_view field);

// In these, `line` and `what` name the field in an error.
absl::StatusOr<int> ParseInteger(int line, absl::string_view what, absl::string_view field);
absl::StatusOr<int> ParseLength(int line, absl::string_view what, absl::string_view field);
absl::StatusOr<int> ParsePlayer(int line, absl::string_view field);
absl::StatusOr<int> ParseWinner(int line, absl::string_view field);  // A side, or 0.

}  // namespace tictactoe::formats
