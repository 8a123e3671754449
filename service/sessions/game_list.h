#pragma once

#include <optional>
#include <vector>

#include "service/sessions/session_table.h"

namespace tictactoe::service {

struct GamePage {
  std::vector<GameSummary> games;     // Newest first.
  std::optional<GameKey> next_below;  // As in Listing.
};

// Finds games in the store's indexes, then asks each one's session for its status, so that a
// listing is as true as any other read. Games that no longer match are left out.
void ListGamesThroughSessions(SessionTable& sessions, const ListQuery& query,
                              Callback<GamePage> done);

}  // namespace tictactoe::service
