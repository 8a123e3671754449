#include "service/sessions/feed_page.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "service/sessions/summaries.h"

namespace tictactoe::service {
namespace {

constexpr int kMaxGames = 500;
constexpr size_t kMaxBytes = 256 << 10;

bool IsNews(const GameRow& row, const FeedRequest& request, FeedPosition reached) {
  // A game that has ended since the search lies beyond the page by now.
  if (!row.position || *row.position > reached || !row.record->HasPlayer(request.player))
    return false;
  return !row.placed_late ||
         (row.result ? row.end_time : row.record->create_time) > request.cursor.since;
}

// `page` has its cursor, and gains its games.
void FillPage(SessionTable& sessions, const FeedRequest& request, FeedPage page,
              std::vector<GameRow> rows, Callback<FeedPage> done) {
  std::erase_if(rows, [&](const GameRow& row) { return !IsNews(row, request, page.cursor.after); });
  std::ranges::sort(rows, {}, &GameRow::position);
  absl::flat_hash_set<GameKey> endings;
  for (size_t i = 0, bytes = 0; i < rows.size(); ++i) {
    if (rows[i].result) endings.insert(rows[i].key);
    bytes += rows[i].record->bytes();
    if (bytes < kMaxBytes) continue;
    page = {.cursor = {*rows[i].position, request.cursor.since}, .more = true};
    rows.resize(i + 1);
  }
  auto finish = [page = std::move(page), endings = std::move(endings)](
                    std::vector<GameSummary> games, auto answer) mutable {
    // Any other game that is over will be given at its ending's own position.
    std::erase_if(games, [&](const GameSummary& game) {
      return game.status.over() && !endings.contains(game.key);
    });
    page.games = std::move(games);
    answer(std::move(page));
  };
  Summarize(sessions, std::move(rows), Then(std::move(done), std::move(finish)));
}

}  // namespace

void ReadFeedPage(SessionTable& sessions, const FeedRequest& request, Callback<FeedPage> done) {
  const auto read_rows = [&sessions, request](FeedSlice slice, Callback<FeedPage> answer) {
    const FeedPage page{.cursor = {slice.reached, request.cursor.since}, .more = slice.more};
    ReadRows(sessions.store, std::move(slice.keys),
             Then(std::move(answer), std::bind_front(FillPage, std::ref(sessions), request, page)));
  };
  sessions.store.SearchFeed({request.cursor.after, request.labels, request.player, kMaxGames,
                             request.catching_up ? ListQuery::kMaxSteps : kMaxGames},
                            Then(std::move(done), read_rows));
}

}  // namespace tictactoe::service
