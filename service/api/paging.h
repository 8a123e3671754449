#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "service/store/store.h"

namespace tictactoe::service {

// Paging as in AIP-158. A `listing` is any text that differs when the request's other fields do,
// so that a token continues only the listing that it came from.

struct PageRequest {
  int size = 0;
  std::optional<int64_t> cursor;  // Never negative. Nothing for the first page.
};

// `field` names the size in an error.
absl::StatusOr<int> ParsePageSize(absl::string_view field, int size);
absl::StatusOr<PageRequest> ParsePage(absl::string_view listing, int page_size,
                                      absl::string_view page_token);

// The `listing` of a ListGames request.
std::string ListingName(const ListQuery& query);

std::string PageToken(absl::string_view listing, int64_t cursor);

// A feed's cursor as callers hold it. The suffix means nothing, but cursors never expire, and
// release 1.1 gave out some with another.
std::string CursorText(FeedSequence cursor, absl::string_view suffix = "0");
absl::StatusOr<FeedSequence> ParseCursor(absl::string_view text);

}  // namespace tictactoe::service
