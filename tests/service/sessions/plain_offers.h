#pragma once

#include <map>
#include <set>
#include <tuple>

#include "service/engine/offers.h"
#include "tests/service/sessions/plain_game.h"

namespace tictactoe::service {

// The offers in a PlainGame, as the API's documentation describes them. It forgets nothing.
class PlainOffers {
 public:
  PlainOffers(const Rules& resolved, PlainGame& game) : rules_(resolved), game_(game) {}

  PlainGame::Answer Make(const Offer& offer) {
    if (accepted_.contains(KeyOf(offer))) return accepted_.at(KeyOf(offer));
    if (const std::string refusal = RefusalOf(offer); !refusal.empty()) return refusal;
    if (made_.contains(KeyOf(offer))) return status();
    if (status().offer) return "OFFER_PENDING";
    if (offer.kind == OfferKind::kTakeBack && game_.MarksToUndo(offer.player) == 0)
      return "CANNOT_TAKE_BACK";
    made_.insert(KeyOf(offer));
    unanswered_ = offer;
    return status();
  }

  PlainGame::Answer Answer(const Offer& offer, bool accept, Time now) {
    if (accept && accepted_.contains(KeyOf(offer))) return accepted_.at(KeyOf(offer));
    if (const std::string refusal = RefusalOf(offer); !refusal.empty()) return refusal;
    if (!accept && declined_.contains(KeyOf(offer))) return status();
    if (unanswered_ != offer) return "NO_SUCH_OFFER";
    unanswered_.reset();
    if (!accept) {
      declined_.insert(KeyOf(offer));
    } else if (offer.kind == OfferKind::kDraw) {
      accepted_[KeyOf(offer)] = game_.End({EndReason::kAgreedDraw}, now);
    } else {
      accepted_[KeyOf(offer)] = game_.TakeBack(game_.MarksToUndo(offer.player), 0, now);
    }
    return status();
  }

  GameStatus status() const {
    GameStatus status = game_.status;
    if (unanswered_ && unanswered_->move_count == status.move_count && !status.over())
      status.offer = OpenOffer{unanswered_->player, unanswered_->kind};
    return status;
  }

 private:
  using Key = std::tuple<int, Player, OfferKind>;

  static Key KeyOf(const Offer& offer) { return {offer.move_count, offer.player, offer.kind}; }

  std::string RefusalOf(const Offer& offer) const {
    if (rules_.turn_order == TurnOrder::kFree) return "INVALID_REQUEST";
    if (offer.move_count != game_.status.move_count) return "MOVE_NUMBER_CONFLICT";
    return game_.status.over() ? "GAME_OVER" : "";
  }

  const Rules rules_;
  PlainGame& game_;
  std::optional<Offer> unanswered_;
  std::set<Key> made_;
  std::set<Key> declined_;
  std::map<Key, PlainGame::Answer> accepted_;
};

}  // namespace tictactoe::service
