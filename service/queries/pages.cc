#include "service/queries/pages.h"

#include <thread>

#include "service/queries/reading.h"

namespace tictactoe::service {

constexpr int kMaxGamesInFeedPage = 500;
constexpr size_t kMaxBytesInFeedPage = 256 << 10;
// Before each long search. Without it, a move could wait through many for the memory store's lock.
constexpr std::chrono::microseconds kPauseForMoves{100};

absl::StatusOr<GamePage> ReadGamePage(SessionTable& sessions, const ListQuery& query) {
  ASSIGN_OR_RETURN(const Listing listing, Await<Listing>(sessions.store, &Store::List, query));
  ASSIGN_OR_RETURN(auto stored,
                   ReadUndamaged<StoredGame>(sessions, &Store::ReadGames, listing.keys));
  ASSIGN_OR_RETURN(std::vector<GameSummary> games, Summarize(sessions, stored));
  if (query.state)
    std::erase_if(games,
                  [&](const GameSummary& game) { return game.status.state() != query.state; });
  return GamePage{std::move(games), listing.next_below};
}

absl::StatusOr<FeedPage> ReadFeedPage(SessionTable& sessions, const FeedRequest& request) {
  if (request.catching_up) std::this_thread::sleep_for(kPauseForMoves);
  const FeedQuery query{request.cursor, request.labels, request.player, kMaxGamesInFeedPage};
  ASSIGN_OR_RETURN(const FeedSlice slice,
                   Await<FeedSlice>(sessions.store, &Store::SearchFeed, query));
  ASSIGN_OR_RETURN(auto stored, ReadUndamaged<StoredGame>(sessions, &Store::ReadGames, slice.keys));
  // A game that has ended since the search lies beyond the page by now.
  std::erase_if(stored, [&](const StoredGame& game) { return game.sequence > slice.reached; });

  FeedPage page{.cursor = slice.reached, .more = slice.more};
  absl::flat_hash_set<GameKey> endings;
  for (size_t i = 0, bytes = 0; i < stored.size(); ++i) {
    if (stored[i].log.state != GameState::kInProgress) endings.insert(stored[i].key);
    bytes += stored[i].record->bytes();
    if (bytes < kMaxBytesInFeedPage) continue;
    page = {.cursor = stored[i].sequence, .more = true};
    stored.resize(i + 1);
  }
  ASSIGN_OR_RETURN(page.games, Summarize(sessions, stored));
  // Any other game that is over has ended since it was read, and will be given further on.
  std::erase_if(page.games, [&](const GameSummary& game) {
    return game.status.over() && !endings.contains(game.key);
  });
  return page;
}

}  // namespace tictactoe::service
