#include "client/formats/read/delimited.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/words.h"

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

std::string DelimitedText::TakeCell() {
  const std::string stops = {delimiter_, '\r', '\n'};
  SkipSpaces(rest_);
  if (absl::string_view after = rest_; SkipQuoted(after)) {
    const absl::string_view inside = rest_.substr(1, rest_.size() - after.size() - 2);
    if (delimiter_ != ' ') SkipSpaces(after);
    if (after.empty() || absl::StrContains(stops, after.front())) {
      rest_ = after;
      return Trim(inside).empty() ? "" : absl::StrReplaceAll(inside, {{"\"\"", "\""}});
    }
  }
  return std::string(Trim(TakeUntil(rest_, stops)));
}

bool DelimitedText::Next() {
  while (!rest_.empty()) {
    line_ += CountLineEnds(text_);
    const absl::string_view start = rest_;
    cells_.clear();
    do {
      std::string taken = TakeCell();
      if (cells_.size() < kMaxCells) cells_.push_back(std::move(taken));
    } while (delimiter_ != '\n' && absl::ConsumePrefix(&rest_, absl::string_view(&delimiter_, 1)));
    absl::ConsumePrefix(&rest_, "\r");
    absl::ConsumePrefix(&rest_, "\n");
    text_ = start.substr(0, start.size() - rest_.size());
    if (!std::ranges::all_of(cells_, &std::string::empty)) return true;
  }
  return false;
}

}  // namespace tictactoe::formats
