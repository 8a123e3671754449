#include "service/engine/offers.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

absl::string_view Describe(OfferKind kind) {
  return kind == OfferKind::kDraw ? "offer of a draw" : "request for a take-back";
}

// How many entries an acceptance adds. An asker who is on turn has had a reply, which goes too.
int EntriesToAccept(const Offer& offer, const Game& game) {
  if (offer.kind == OfferKind::kDraw) return 1;
  return game.StatusAfter(offer.move_count).next_player == offer.player ? 2 : 1;
}

GameStatus StatusOfAcceptance(const Offer& offer, const Game& game) {
  return game.StatusAfter(offer.move_count + EntriesToAccept(offer, game));
}

absl::Status CheckPosition(const Offer& offer, const Game& game) {
  if (game.rules().turn_order == TurnOrder::kFree)
    return Refusal(reason::kInvalidRequest, "a game whose turn order is FREE has no offers");
  if (const int count = game.status().move_count; offer.move_count != count) {
    return Refusal(reason::kMoveNumberConflict, "the game's move_count is ", count, ", not ",
                   offer.move_count);
  }
  return game.CheckInProgress();
}

absl::Status CheckHasMarkToLift(const Offer& offer, const Game& game) {
  const int count = EntriesToAccept(offer, game);
  if (count > game.marks_beyond_opening())
    return Refusal(reason::kCannotTakeBack, Name(offer.player), " has no move to take back");
  return game.CheckTakeBack(count);
}

}  // namespace

absl::StatusOr<GameStatus> Offers::Make(const Offer& offer, bool bot_may_undo, Game& game,
                                        Moment now) {
  const std::optional<OfferState> state = StateOf(offer);
  if (state == OfferState::kAccepted) return StatusOfAcceptance(offer, game);
  RETURN_IF_ERROR(CheckPosition(offer, game));
  const GameStatus status = AddTo(game.status());
  if (state) return status;
  if (status.offer) {
    return Refusal(reason::kOfferPending, Name(status.offer->player), "'s ",
                   Describe(status.offer->kind), " must be answered first");
  }
  const bool takes_back = offer.kind == OfferKind::kTakeBack;
  if (takes_back) RETURN_IF_ERROR(CheckHasMarkToLift(offer, game));

  const bool asks_bot = game.rules().BotOf(Opponent(offer.player)) != nullptr;
  // A bot would decline again, so there is nothing to remember.
  if (asks_bot && !(takes_back && bot_may_undo)) return status;
  Add(offer);
  if (asks_bot) return Answer(offer, /*accept=*/true, game, now);
  return AddTo(status);
}

absl::StatusOr<GameStatus> Offers::Answer(const Offer& offer, bool accept, Game& game, Moment now) {
  const std::optional<OfferState> state = StateOf(offer);
  if (accept && state == OfferState::kAccepted) return StatusOfAcceptance(offer, game);
  RETURN_IF_ERROR(CheckPosition(offer, game));
  if (!accept && state == OfferState::kDeclined) return AddTo(game.status());
  if (state != OfferState::kUnanswered) {
    return Refusal(reason::kNoSuchOffer, Name(offer.player), " has no ", Describe(offer.kind),
                   " open");
  }
  if (accept && offer.kind == OfferKind::kDraw) {
    RETURN_IF_ERROR(game.End({EndReason::kAgreedDraw}, now).status());
  } else if (accept) {
    RETURN_IF_ERROR(game.TakeBack(EntriesToAccept(offer, game), /*number=*/0, now).status());
  }
  made_.back().state = accept ? OfferState::kAccepted : OfferState::kDeclined;
  return accept ? StatusOfAcceptance(offer, game) : game.status();
}

GameStatus Offers::AddTo(GameStatus status) const {
  if (made_.empty() || status.over()) return status;
  const auto& [offer, state] = made_.back();
  if (state == OfferState::kUnanswered && offer.move_count == status.move_count)
    status.offer = OpenOffer{offer.player, offer.kind};
  return status;
}

std::optional<MadeOffer> Offers::latest() const {
  if (made_.empty()) return std::nullopt;
  return made_.back();
}

bool Offers::Fit(const Game& game) const {
  return std::ranges::all_of(made_, [&](const MadeOffer& made) {
    const auto& [offer, state] = made;
    if (offer.move_count > game.status().move_count) return false;
    if (state == OfferState::kUnanswered) return &made == &made_.back();
    if (state == OfferState::kDeclined) return true;
    const int length = offer.move_count + EntriesToAccept(offer, game);
    if (length > game.length()) return false;
    const Entry& last = game.log()[length - 1];
    return offer.kind == OfferKind::kDraw ? last.end_reason == EndReason::kAgreedDraw
                                          : last.takes_back();
  });
}

std::optional<OfferState> Offers::StateOf(const Offer& offer) const {
  const auto found = std::ranges::find(made_, offer, &MadeOffer::offer);
  if (found == made_.end()) return std::nullopt;
  return found->state;
}

void Offers::Add(const Offer& offer) {
  std::erase_if(made_, [&](const MadeOffer& made) {
    return made.state != OfferState::kAccepted && made.offer.move_count != offer.move_count;
  });
  made_.push_back({offer});
}

}  // namespace tictactoe::service
