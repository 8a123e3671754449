#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "service/sessions/feed_page.h"

namespace tictactoe::service {

// Paging as in AIP-158. A `listing` is any text that differs when the request's other fields do,
// so that a token continues only the listing that it came from.

struct PageRequest {
  int size = 0;
  std::optional<int64_t> cursor;  // Never negative. Nothing for the first page.
};

// `field` names it in an error.
absl::StatusOr<int> ParsePageSize(absl::string_view field, int size);
absl::StatusOr<PageRequest> ParsePage(absl::string_view listing, int page_size,
                                      absl::string_view page_token);

// The `listing` of a ListGames request.
std::string ListingName(const ListQuery& query);

std::string PageToken(absl::string_view listing, int64_t cursor);

// A feed's cursor as callers hold it.
std::string CursorText(FeedCursor cursor);
absl::StatusOr<FeedCursor> ParseCursor(absl::string_view text);

}  // namespace tictactoe::service
