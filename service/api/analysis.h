#pragma once

// The handlers that put the bot's searches to a game: hints and reviews.

#include "service/api/method.h"

namespace tictactoe::service {

absl::Status HandleSuggestMove(const v1::SuggestMoveRequest& request,
                               v1::SuggestMoveResponse& response, CallContext& call);
absl::Status HandleReviewGame(const v1::ReviewGameRequest& request,
                              v1::ReviewGameResponse& response, CallContext& call);

}  // namespace tictactoe::service
