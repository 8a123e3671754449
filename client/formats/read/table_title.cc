#include "client/formats/read/readers.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "client/formats/notation/rules.h"
#include "client/formats/read/native.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

// Lines such as `Q1` and `Undo` are native statements too, but above a table they are titles.
bool IsUnmistakable(const Step& step) {
  if (const auto* move = std::get_if<Move>(&step.action))
    return move->form == Move::Form::kRowAndCol;
  return std::holds_alternative<Outcome>(step.action);
}

// As `Board: 4x4`, `Five in a row` and `szie 4` do.
bool LooksLikeRule(absl::string_view text) {
  std::vector<absl::string_view> words;
  for (absl::string_view word; !(word = TakeWord(text)).empty();) {
    const bool is_size = !IsInteger(word) && ParseSize(0, word).ok();
    const bool is_rule =
        IsAmong(Plain(word),
                "size board grid win row exact exactly turns starts opens first xfirst ofirst "
                "opening gravity renju gomoku connect connect4 rules");
    if (is_size || is_rule || (IsAmong(word, "x by") && !words.empty() && IsInteger(words.back())))
      return true;
    words.push_back(word);
  }
  return words.size() == 2 && IsInteger(words[1]) && words[1].size() <= 3 &&
         !IsAmong(words[0], "game match round table page sheet day week");
}

}  // namespace

absl::Status ReadTitle(int line, absl::string_view typed, StatedRules& rules, Reading& reading) {
  const std::string title(WithoutComment(Trim(Normalize(typed))));
  std::vector<Record> games = {{.rules = rules}};
  const bool is_native = ReadNativeLine(line, title, games).ok();
  if (is_native && std::ranges::any_of(games.front().steps, IsUnmistakable)) {
    return ErrorAt(line, Quote(Trim(typed)), " comes above the table's header");
  }
  // The other rules, such as `Renju` and `Opening B2`, could be titles too.
  const StatedRules& stated = games.front().rules;
  if (is_native) rules = {stated.size, stated.win_length, stated.exact_length, stated.turns};
  if (absl::string_view rest = title;
      IsAmong(TakeWord(rest), "result winner") && !FirstWord(rest).empty()) {
    reading.Warn(
        line, Quote(Trim(title, kSeparators)),
        " was skipped as a title, and not checked; give a result in a column named winner");
  } else if (is_native ? rules != stated || !games.front().steps.empty() : LooksLikeRule(title)) {
    reading.Warn(
        line, Quote(Trim(title, kSeparators)),
        " was skipped as a title; state a rule as in \"size 4\" or \"win 3\", or by an option");
  }
  return absl::OkStatus();
}

}  // namespace tictactoe::formats
