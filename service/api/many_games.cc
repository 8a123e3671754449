#include "service/api/many_games.h"

#include "service/api/from_proto.h"
#include "service/api/paging.h"
#include "service/api/to_proto.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {

// How long a feed with no news stays silent.
constexpr std::chrono::seconds kHeartbeat{15};

absl::Status HandleListGames(const v1::ListGamesRequest& request, v1::ListGamesResponse& response,
                             CallContext& call) {
  ASSIGN_OR_RETURN(ListQuery query, ParseListFilter(request));
  const std::string name = ListingName(query);
  ASSIGN_OR_RETURN(const PageRequest page,
                   ParsePage(name, request.page_size(), request.page_token()));
  query.limit = page.size;
  query.below = page.cursor.value_or(query.below);
  const auto fill = [&response, name](const GamePage& games) {
    if (const auto next = FillListing(games, response))
      response.set_next_page_token(PageToken(name, *next));
  };
  call.backend.queries.List(query, {call.priority, call.caller_gone}, call.Respond(fill));
  return absl::OkStatus();
}

// A page is read only once the caller has taken the last, so a slow one costs and loses nothing.
absl::Status HandleWatchGames(const v1::WatchGamesRequest& request, v1::WatchGamesResponse&,
                              CallContext& call) {
  FeedWait wait{{.cursor = request.from_now() ? kEndOfFeed : 0, .player = request.player()},
                {call.priority, call.caller_gone}};
  ASSIGN_OR_RETURN(wait.request.labels, ParseFilter(request.labels(), request.player()));
  if (!request.cursor().empty()) {
    ASSIGN_OR_RETURN(wait.request.cursor, ParseCursor(request.cursor()));
  }
  call.subscription->next = [&queries = call.backend.queries, await = call.subscription->await,
                             wait,
                             next_page = std::make_shared<std::optional<FeedPage>>()]() mutable {
    const std::optional<FeedPage> page = std::exchange(*next_page, std::nullopt);
    if (!page) {
      queries.AwaitFeedPage(wait, [next_page, resume = await()](auto read) mutable {
        if (read.ok()) *next_page = std::move(*read);
        resume(read.status());
      });
      return Subscription::News{};
    }
    wait.request.ContinueAfter(*page);
    wait.answer_by = std::chrono::steady_clock::now() + kHeartbeat;
    auto response = std::make_unique<v1::WatchGamesResponse>();
    for (const GameSummary& game : page->games) ToProto(game, response->add_games());
    response->set_cursor(CursorText(page->cursor));
    return Subscription::News{.response = std::move(response), .may_be_large = true};
  };
  call.done(absl::OkStatus());
  return absl::OkStatus();
}

absl::Status HandleGetStandings(const v1::GetStandingsRequest& request,
                                v1::GetStandingsResponse& response, CallContext& call) {
  ASSIGN_OR_RETURN(const Labels labels, ParseFilter(request.labels(), request.player()));
  ASSIGN_OR_RETURN(const int limit, ParsePageSize("limit", request.limit()));
  const auto fill = [&response](const std::vector<Standing>& standings) {
    for (const Standing& standing : standings) ToProto(standing, response.add_standings());
  };
  call.backend.queries.CountStandings({labels, request.player(), limit},
                                      {call.priority, call.caller_gone}, call.Respond(fill));
  return absl::OkStatus();
}

}  // namespace tictactoe::service
