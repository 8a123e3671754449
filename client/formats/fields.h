#pragma once

// What the formats share: lines, numbers, players, sizes and errors.

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "client/formats/script.h"

namespace tictactoe::formats {

// An error that reads `line: parts`.
template <typename... Parts>
absl::Status ErrorAt(int line, const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(line, ": ", parts...));
}

// Walks the lines of a text that aren't blank: `for (Lines lines(text); lines.Next();)`.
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

int CountLineEnds(absl::string_view text);

// Removes and returns what comes before the first of `stops`, or everything.
absl::string_view TakeUntil(absl::string_view& text, absl::string_view stops);

// `text` without any of `characters` at either end.
absl::string_view Trim(absl::string_view text, absl::string_view characters = " \t\n\v\f");

// Whether `field` is a whole number of any size. `1.0` and `1,0` are 1, as spreadsheets write it.
bool IsInteger(absl::string_view field);

// In these, `line` and `what` name the field in an error.
absl::StatusOr<int> ParseInteger(int line, absl::string_view what, absl::string_view field);
absl::StatusOr<int> ParseLength(int line, absl::string_view what, absl::string_view field);
absl::StatusOr<int> ParsePlayer(int line, absl::string_view field);      // 1, 2, X or O.
absl::StatusOr<int> ParseWinner(int line, absl::string_view field);      // A player, or 0.
absl::StatusOr<BoardSize> ParseSize(int line, absl::string_view field);  // `3` or `6x7`.

// A cell such as `h8`, in either case. Nothing for any other field.
std::optional<Move> LetteredCell(absl::string_view field);

// An empty `player` is whoever is next.
absl::StatusOr<Move> ParseMove(int line, absl::string_view row, absl::string_view col,
                               absl::string_view player);

}  // namespace tictactoe::formats
