#include <algorithm>

#include "service/sessions/referee.h"
#include "service/sessions/summaries.h"

namespace tictactoe::service {
namespace {

void ReadPage(SessionTable& sessions, const ListQuery& query, Listing listing,
              Callback<GamePage> done) {
  const auto make_page = [state = query.state, next_below = listing.next_below](
                             std::vector<GameSummary> games, auto answer) {
    if (state)
      std::erase_if(games, [&](const GameSummary& game) { return game.status.state() != state; });
    answer(GamePage{std::move(games), next_below});
  };
  const auto summarize = [&sessions, player = query.player, make_page](std::vector<GameRow> rows,
                                                                       auto answer) {
    std::erase_if(rows, [&](const GameRow& row) { return !row.record->HasPlayer(player); });
    std::ranges::sort(rows, std::greater(), &GameRow::key);
    Summarize(sessions, std::move(rows), Then(std::move(answer), make_page));
  };
  ReadRows(sessions.store, std::move(listing.keys), Then(std::move(done), summarize));
}

}  // namespace

void Referee::List(const ListQuery& query, Callback<GamePage> done) {
  store_->List(query, Then(std::move(done), std::bind_front(ReadPage, std::ref(sessions_), query)));
}

}  // namespace tictactoe::service
