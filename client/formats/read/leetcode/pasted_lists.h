#pragma once

// Finds bracketed lists in text that was pasted from a web page, a comment or Markdown.

#include <string>

#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// Removes comment prefixes, fences, emphasis, escapes and HTML tags. Lines keep their numbers.
std::string StripMarkup(absl::string_view text);

// From a `[` to the next bracket of either kind. A list of lists thus shows as an empty list that
// isn't closed, and then its members.
struct List {
  absl::string_view before;  // The text since the previous list.
  absl::string_view items;   // What is left of them.
  int line = 0;              // Where `items` starts.
  bool closed = false;

  // Allows a comma after the last item.
  bool HasItems() const;
  // Removes the first item and returns it without its quotes. `line` moves to that item.
  absl::string_view TakeItem();
  int CountItems() const;
};

// The last line with a word in it between the previous list and this one.
absl::string_view LabelOf(const List& list);

// Whether more words than a label has lead up to the list on its own line.
bool IsInSentence(const List& list);

// Walks the lists of a text: `for (Lists lists(text); lists.Next();)`.
class Lists {
 public:
  explicit Lists(absl::string_view text) : rest_(text) {}

  bool Next();
  const List& list() const { return list_; }
  absl::string_view rest() const { return rest_; }  // What follows the list.

 private:
  absl::string_view rest_;
  List list_{.line = 1};
};

}  // namespace tictactoe::formats
