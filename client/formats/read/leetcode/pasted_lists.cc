#include "client/formats/read/leetcode/pasted_lists.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/words.h"

namespace tictactoe::formats {
namespace {

absl::string_view WithoutCommentPrefix(absl::string_view line) {
  do {
    line.remove_prefix(std::min(line.find_first_not_of(" \t/#*>%;!"), line.size()));
  } while (absl::ConsumePrefix(&line, "--") || absl::ConsumePrefix(&line, "- "));
  return line;
}

// A tag holds no bracket, so a comparison in prose doesn't swallow a list.
void AppendWithoutTags(absl::string_view line, std::string& text) {
  while (true) {
    absl::StrAppend(&text, TakeUntil(line, "<"));
    if (!absl::ConsumePrefix(&line, "<")) return;
    const absl::string_view inside = TakeUntil(line, "<>[]");
    if (!absl::ConsumePrefix(&line, ">")) absl::StrAppend(&text, "<", inside);
  }
}

}  // namespace

std::string StripMarkup(absl::string_view text) {
  std::string plain;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const absl::string_view bare = WithoutCommentPrefix(line);
    // A fence's language isn't a label.
    const bool is_fence = (absl::StartsWith(bare, "```") || absl::StartsWith(bare, "~~~")) &&
                          !absl::StrContains(bare, '[');
    if (!is_fence) AppendWithoutTags(bare, plain);
    plain += '\n';
  }
  return absl::StrReplaceAll(
      plain, {{"\\n", " "}, {"\\", ""}, {"**", ""}, {"`", ""}, {"&quot;", "\""}, {"&nbsp;", " "}});
}

bool List::HasItems() const { return !absl::StripLeadingAsciiWhitespace(items).empty(); }

absl::string_view List::TakeItem() {
  const absl::string_view item = TakeUntil(items, ",");
  absl::ConsumePrefix(&items, ",");
  line += CountLineEnds(item);
  return Trim(item, " \t\n\"'");
}

int List::CountItems() const {
  int count = 0;
  for (List rest = *this; rest.HasItems(); rest.TakeItem()) ++count;
  return count;
}

absl::string_view LabelOf(const List& list) {
  absl::string_view label;
  for (Lines lines(list.before); lines.Next();) {
    if (std::ranges::any_of(lines.text(), absl::ascii_isalpha)) label = lines.text();
  }
  return label;
}

bool IsInSentence(const List& list) {
  constexpr int kMaxLabelWords = 3;
  int words = 0;
  for (const absl::string_view word :
       absl::StrSplit(list.before.substr(list.before.rfind('\n') + 1), ' ')) {
    words += std::ranges::any_of(word, absl::ascii_isalpha);
  }
  return words > kMaxLabelWords;
}

bool Lists::Next() {
  const absl::string_view before = TakeUntil(rest_, "[");
  if (!absl::ConsumePrefix(&rest_, "[")) return false;
  list_.line += CountLineEnds(list_.items) + CountLineEnds(before);
  list_.before = before;
  list_.items = TakeUntil(rest_, "[]");
  list_.closed = absl::ConsumePrefix(&rest_, "]");
  return true;
}

}  // namespace tictactoe::formats
