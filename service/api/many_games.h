#pragma once

// The handlers of the RPCs that are about many games.

#include "service/api/method.h"

namespace tictactoe::service {

absl::Status HandleListGames(const v1::ListGamesRequest& request, v1::ListGamesResponse& response,
                             CallContext& call);
absl::Status HandleWatchGames(const v1::WatchGamesRequest& request, v1::WatchGamesResponse&,
                              CallContext& call);
absl::Status HandleGetStandings(const v1::GetStandingsRequest& request,
                                v1::GetStandingsResponse& response, CallContext& call);

}  // namespace tictactoe::service
