#include "service/api/many_games.h"

#include "service/api/from_proto.h"
#include "service/api/paging.h"
#include "service/api/to_proto.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

absl::StatusOr<Subscription::News> NextNews(Feed& feed) {
  const absl::StatusOr<std::optional<FeedPage>> page = feed.Next();
  if (!page.ok()) return page.status();
  if (!page->has_value()) return Subscription::News{};
  auto response = std::make_unique<v1::WatchGamesResponse>();
  for (const GameSummary& game : (*page)->games) ToProto(game, response->add_games());
  response->set_cursor(CursorText((*page)->cursor));
  return Subscription::News{.response = std::move(response), .may_be_large = true};
}

}  // namespace

void HandleListGames(const v1::ListGamesRequest& request, v1::ListGamesResponse& response,
                     CallContext call) {
  absl::StatusOr<ListQuery> query = ParseListFilter(request);
  if (!query.ok()) return call.done(query.status());
  const std::string name = ListingName(*query);
  const absl::StatusOr<PageRequest> page =
      ParsePage(name, request.page_size(), request.page_token());
  if (!page.ok()) return call.done(page.status());
  query->limit = page->size;
  query->below = page->cursor.value_or(query->below);
  Budget::Loan loan = call.backend.games_being_listed.Borrow(page->size, call.share);
  if (!loan) return call.done(Refusal(reason::kOverloaded, "too many games are being listed"));
  auto fill = [&response, name, loan = std::move(loan)](const GamePage& games) {
    if (const auto next = FillListing(games, response))
      response.set_next_page_token(PageToken(name, *next));
  };
  call.backend.referee.List(*query, call.Respond(std::move(fill)));
}

void HandleWatchGames(const v1::WatchGamesRequest& request, v1::WatchGamesResponse&,
                      CallContext call) {
  const absl::StatusOr<Labels> labels = ParseFilter(request.labels(), request.player());
  if (!labels.ok()) return call.done(labels.status());
  const absl::StatusOr<FeedCursor> cursor =
      request.cursor().empty() ? FeedCursor{request.from_now() ? FeedCursor::kEnd : 0}
                               : ParseCursor(request.cursor());
  if (!cursor.ok()) return call.done(cursor.status());
  std::unique_ptr<Feed> feed = call.backend.referee.StartFeed(
      {*cursor, *labels, request.player(), call.share}, std::move(call.subscription->wake));
  call.subscription->next = [feed = std::move(feed)] { return NextNews(*feed); };
  call.done(absl::OkStatus());
}

void HandleGetStandings(const v1::GetStandingsRequest& request, v1::GetStandingsResponse& response,
                        CallContext call) {
  const absl::StatusOr<Labels> labels = ParseFilter(request.labels(), request.player());
  if (!labels.ok()) return call.done(labels.status());
  const absl::StatusOr<int> limit = ParsePageSize("limit", request.limit());
  if (!limit.ok()) return call.done(limit.status());

  auto may_go_on = [&backend = call.backend, share = call.share, &caller_gone = *call.caller_gone,
                    loan = Budget::Loan()](int64_t rows) mutable {
    if (caller_gone) return absl::CancelledError();
    if (backend.stopping) return ShuttingDown();
    loan = {};
    loan = backend.players_being_counted.Borrow(rows, share);
    return loan ? absl::OkStatus()
                : Refusal(reason::kOverloaded, "too many players are being counted");
  };
  const auto fill = [&response](const std::vector<Standing>& standings) {
    for (const Standing& standing : standings) ToProto(standing, response.add_standings());
  };
  call.backend.referee.CountStandings({*labels, request.player(), *limit, std::move(may_go_on)},
                                      call.Respond(fill));
}

}  // namespace tictactoe::service
