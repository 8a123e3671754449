#include "service/api/paging.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "service/base/crypto.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr int kDefaultPageSize = 100;
constexpr int kMaxPageSize = 1000;
constexpr size_t kChecksumLength = 8;

}  // namespace

absl::StatusOr<int> ParsePageSize(absl::string_view field, int size) {
  if (size < 0) return Refusal(reason::kInvalidRequest, field, " ", size, " is negative");
  return size == 0 ? kDefaultPageSize : std::min(size, kMaxPageSize);
}

absl::StatusOr<PageRequest> ParsePage(absl::string_view listing, int page_size,
                                      absl::string_view page_token) {
  const absl::StatusOr<int> size = ParsePageSize("page_size", page_size);
  if (!size.ok()) return size.status();
  PageRequest page{*size};
  if (page_token.empty()) return page;
  int64_t cursor = 0;
  if (!absl::SimpleAtoi(absl::ClippedSubstr(page_token, kChecksumLength), &cursor) || cursor < 0 ||
      page_token != PageToken(listing, cursor)) {
    return Refusal(reason::kInvalidRequest,
                   "page_token is not a next_page_token of this same listing");
  }
  page.cursor = cursor;
  return page;
}

std::string ListingName(const ListQuery& query) {
  std::string name = absl::StrCat("games ", query.state ? static_cast<int>(*query.state) : -1);
  for (const auto& [key, value] : query.labels) {
    absl::StrAppend(&name, " ", key.size(), " ", value.size(), " ", key, value);
  }
  if (!query.player.empty()) absl::StrAppend(&name, " of ", query.player);
  return name;
}

std::string PageToken(absl::string_view listing, int64_t cursor) {
  return absl::StrCat(Sha256(absl::StrCat(cursor, " ", listing)).substr(0, kChecksumLength),
                      cursor);
}

std::string CursorText(FeedCursor cursor) {
  const int64_t since = cursor.since.time_since_epoch().count();
  return absl::StrCat(PageToken(absl::StrCat("feed ", since), cursor.after), "-", since);
}

absl::StatusOr<FeedCursor> ParseCursor(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> numbers =
      absl::StrSplit(absl::ClippedSubstr(text, kChecksumLength), absl::MaxSplits('-', 1));
  int64_t after = 0, since = 0;
  if (absl::SimpleAtoi(numbers.first, &after) && absl::SimpleAtoi(numbers.second, &since)) {
    const FeedCursor cursor{after, Time(Duration(since))};
    if (text == CursorText(cursor)) return cursor;
  }
  return Refusal(reason::kInvalidRequest, "cursor is not one that WatchGames has given");
}

}  // namespace tictactoe::service
