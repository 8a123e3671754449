#pragma once

// The handlers with which a player waits for their turn, and makes and answers offers.

#include "service/api/method.h"

namespace tictactoe::service {

absl::Status HandleAwaitTurn(const v1::AwaitTurnRequest& request, v1::AwaitTurnResponse&,
                             CallContext& call);
absl::Status HandleOffer(const v1::OfferRequest& request, v1::OfferResponse& response,
                         CallContext& call);
absl::Status HandleAnswerOffer(const v1::AnswerOfferRequest& request,
                               v1::AnswerOfferResponse& response, CallContext& call);

}  // namespace tictactoe::service
