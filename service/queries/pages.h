#pragma once

// Pages of a listing and of the feed. Each function blocks, and leaves out damaged games.

#include "service/sessions/session_table.h"

namespace tictactoe::service {

struct GamePage {
  std::vector<GameSummary> games;     // Newest first.
  std::optional<GameKey> next_below;  // As in Listing.
};

// Leaves out the games that no longer match by the time they are read.
absl::StatusOr<GamePage> ReadGamePage(SessionTable& sessions, const ListQuery& query);

// A cursor that stands for wherever the feed ends when it is first read.
inline constexpr FeedSequence kEndOfFeed = INT64_MAX;

struct FeedPage {
  std::vector<GameSummary> games;
  FeedSequence cursor = 0;  // Just after these games.
  bool more = false;        // The feed goes on beyond the cursor.
};

struct FeedRequest {
  void ContinueAfter(const FeedPage& page) {
    cursor = page.cursor;
    catching_up = page.more;
  }

  FeedSequence cursor = 0;
  Labels labels;             // All must match.
  std::string player;        // On either side. Empty: anybody.
  bool catching_up = false;  // The last page had `more`, so the next is long work.
};

// Reads a bounded stretch of the feed, which may hold no game that matches. A game is given only in
// the state that its sequence number stands for, and so no ending is given twice.
absl::StatusOr<FeedPage> ReadFeedPage(SessionTable& sessions, const FeedRequest& request);

}  // namespace tictactoe::service
