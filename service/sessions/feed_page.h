#pragma once

#include <string>
#include <vector>

#include "service/base/budget.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {

// A reader's place in the feed.
struct FeedCursor {
  static constexpr FeedPosition kEnd = INT64_MAX;  // Wherever the feed ends when it is first read.

  FeedPosition after = 0;
  // When a reader that began at the end did so. What had happened by then is no news to it, even if
  // a sweep places it in the feed only later.
  Time since;

  bool operator==(const FeedCursor&) const = default;
};

struct FeedRequest {
  FeedCursor cursor;
  Labels labels;  // These two are as in ListQuery.
  std::string player;
  Share share = Share::kWhole;  // Feeds of the one kind never wait for those of the other.
  bool catching_up = false;     // The last page had `more`, so a longer search is worth its cost.
};

struct FeedPage {
  std::vector<GameSummary> games;
  FeedCursor cursor;  // Just after these games.
  bool more = false;  // The feed goes on beyond the cursor.
};

// Reads a bounded stretch of the feed, which may hold no game that matches. A game is given only in
// the state that its position stands for, and so no ending is given twice.
void ReadFeedPage(SessionTable& sessions, const FeedRequest& request, Callback<FeedPage> done);

}  // namespace tictactoe::service
