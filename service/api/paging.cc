#include "service/api/paging.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "service/base/crypto.h"
#include "service/base/refusal.h"
#include "service/base/status_macros.h"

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
  PageRequest page;
  ASSIGN_OR_RETURN(page.size, ParsePageSize("page_size", page_size));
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

std::string CursorText(FeedSequence cursor, absl::string_view suffix) {
  return absl::StrCat(PageToken(absl::StrCat("feed ", suffix), cursor), "-", suffix);
}

absl::StatusOr<FeedSequence> ParseCursor(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(absl::ClippedSubstr(text, kChecksumLength), absl::MaxSplits('-', 1));
  if (FeedSequence cursor = 0;
      absl::SimpleAtoi(parts.first, &cursor) && text == CursorText(cursor, parts.second)) {
    return cursor;
  }
  return Refusal(reason::kInvalidRequest, "cursor is not one that WatchGames has given");
}

}  // namespace tictactoe::service
