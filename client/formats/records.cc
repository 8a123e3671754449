#include "client/formats/records.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "client/formats/fields.h"

namespace tictactoe::formats {
namespace {

void SkipSpaces(absl::string_view& text) {
  while (absl::ConsumePrefix(&text, " ")) continue;
}

// Removes a quoted string, in which `""` is a quote, from the start of `text`.
bool SkipQuoted(absl::string_view& text) {
  if (!absl::StartsWith(text, "\"")) return false;
  while (absl::ConsumePrefix(&text, "\"")) {
    TakeUntil(text, "\"");
    if (!absl::ConsumePrefix(&text, "\"")) return false;
  }
  return true;
}

}  // namespace

absl::string_view Records::TakeCell() {
  const char stops[] = {delimiter_, '\n', '\0'};
  SkipSpaces(rest_);
  if (absl::string_view after = rest_; SkipQuoted(after)) {
    const absl::string_view inside = rest_.substr(1, rest_.size() - after.size() - 2);
    if (delimiter_ != ' ') SkipSpaces(after);
    if (after.empty() || after.front() == delimiter_ || after.front() == '\n') {
      rest_ = after;
      return Trim(inside);
    }
  }
  return Trim(TakeUntil(rest_, stops));
}

bool Records::Next() {
  while (!rest_.empty()) {
    line_ += CountLineEnds(text_);
    const absl::string_view start = rest_;
    cells_.clear();
    do {
      const absl::string_view taken = TakeCell();
      if (cells_.size() < kMaxCells) cells_.push_back(taken);
    } while (absl::ConsumePrefix(&rest_, absl::string_view(&delimiter_, 1)));
    absl::ConsumePrefix(&rest_, "\n");
    text_ = start.substr(0, start.size() - rest_.size());
    if (!std::ranges::all_of(cells_, &absl::string_view::empty)) return true;
  }
  return false;
}

}  // namespace tictactoe::formats
