#include "service/api/seats.h"

#include "service/api/handler_parts.h"

namespace tictactoe::service {
namespace {

// Gives AwaitTurn's response, or else waits for news.
absl::StatusOr<Subscription::News> TurnNews(Watch& watch, Player player, bool offers,
                                            bool must_answer) {
  const auto is_wanted = [&](const GameStatus& status) {
    // A game that is over has no next player either.
    const bool must_wait = status.next_player == Opponent(player);
    const bool is_asked = status.offer && status.offer->player != player;
    return !must_wait || (offers && is_asked) || must_answer;
  };
  ASSIGN_OR_RETURN(const std::optional<GameView> view, watch.ViewIf(is_wanted));
  if (!view) return Subscription::News{};
  auto response = std::make_unique<v1::AwaitTurnResponse>();
  ToProto(view->summary, response->mutable_game());
  RETURN_IF_ERROR(AddBoard(*view, *response));
  return Subscription::News{.response = std::move(response), .last = true, .may_be_large = true};
}

// The offer that a request makes or answers, given who made it.
absl::StatusOr<Offer> OfferIn(const auto& request, Player maker) {
  ASSIGN_OR_RETURN(const OfferKind kind, ParseOfferKind(request.kind()));
  RETURN_IF_ERROR(CheckNotNegative("move_count", request.move_count()));
  return Offer{request.move_count(), maker, kind};
}

}  // namespace

absl::Status HandleAwaitTurn(const v1::AwaitTurnRequest& request, v1::AwaitTurnResponse&,
                             CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(const Player player, ParsePlayer(request.player()));
  const auto fill = [subscription = call.subscription, player,
                     offers = request.offers()](std::unique_ptr<Watch> watch) {
    subscription->is_slow = IsSlowToDraw(watch->record());
    subscription->next = [=, watch = std::move(watch)] {
      return TurnNews(*watch, player, offers, subscription->must_answer);
    };
  };
  call.backend.referee.StartWatch(game, /*after_move=*/0, call.subscription->await,
                                  call.Respond(fill));
  return absl::OkStatus();
}

absl::Status HandleOffer(const v1::OfferRequest& request, v1::OfferResponse& response,
                         CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(const Player player, ParsePlayer(request.player()));
  ASSIGN_OR_RETURN(const Offer offer, OfferIn(request, player));
  call.backend.referee.MakeOffer(game, offer, RespondWithStatus(response, call));
  return absl::OkStatus();
}

absl::Status HandleAnswerOffer(const v1::AnswerOfferRequest& request,
                               v1::AnswerOfferResponse& response, CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(const Player player, ParsePlayer(request.player()));
  ASSIGN_OR_RETURN(const Offer offer, OfferIn(request, Opponent(player)));
  call.backend.referee.AnswerOffer(game, offer, request.accept(),
                                   RespondWithStatus(response, call));
  return absl::OkStatus();
}

}  // namespace tictactoe::service
