#include "service/api/paging.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "service/base/crypto.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr int kDefaultPageSize = 100;
constexpr int kMaxPageSize = 1000;
constexpr size_t kChecksumLength = 8;

}  // namespace

absl::StatusOr<PageRequest> ParsePage(absl::string_view listing, int page_size,
                                      absl::string_view page_token) {
  if (page_size < 0) {
    return Refusal(reason::kInvalidRequest, "page_size ", page_size, " is negative");
  }
  PageRequest page{page_size == 0 ? kDefaultPageSize : std::min(page_size, kMaxPageSize)};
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
  return name;
}

std::string PageToken(absl::string_view listing, int64_t cursor) {
  return absl::StrCat(Sha256(absl::StrCat(cursor, " ", listing)).substr(0, kChecksumLength),
                      cursor);
}

}  // namespace tictactoe::service
