#include "service/api/analysis.h"

#include <random>

#include "service/api/handler_parts.h"

namespace tictactoe::service {

absl::Status HandleSuggestMove(const v1::SuggestMoveRequest& request,
                               v1::SuggestMoveResponse& response, CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(const BotLevel level, ParseBotLevel(request.level()));
  ASSIGN_OR_RETURN(const Player player,
                   request.player() == 0 ? Player::kNobody : ParsePlayer(request.player()));
  const uint64_t seed = request.has_seed() ? request.seed() : std::random_device()();
  Referee& referee = call.backend.referee;
  auto search = [&response, level, seed, call = std::move(call)](auto turn) mutable {
    if (!turn.ok()) return call.done(turn.status());
    const auto fill = [&](const Suggestion& suggestion) { ToProto(suggestion, &response); };
    call.backend.bots.Suggest(*std::move(turn), level, seed, call.caller_gone, call.Respond(fill));
  };
  referee.ViewTurn(game, player, std::move(search));
  return absl::OkStatus();
}

absl::Status HandleReviewGame(const v1::ReviewGameRequest& request,
                              v1::ReviewGameResponse& response, CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  Referee& referee = call.backend.referee;
  auto search = [&response, call = std::move(call)](absl::StatusOr<Review> review) mutable {
    if (!review.ok()) return call.done(review.status());
    const auto fill = [&](const std::vector<ReviewedMove>& moves) {
      for (const ReviewedMove& move : moves) ToProto(move, response.add_moves());
    };
    call.backend.bots.RunReview(*std::move(review), call.priority, call.caller_gone,
                                call.Respond(fill));
  };
  referee.PrepareReview(game, std::move(search));
  return absl::OkStatus();
}

}  // namespace tictactoe::service
