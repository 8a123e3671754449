#pragma once

#include <optional>
#include <vector>

#include "service/engine/game.h"

namespace tictactoe::service {

struct Offer {
  int move_count = 0;               // The game's, when the offer was made.
  Player player = Player::kNobody;  // Who made it.
  OfferKind kind = OfferKind::kDraw;

  bool operator==(const Offer&) const = default;
};

enum class OfferState : uint8_t { kUnanswered, kDeclined, kAccepted };

struct MadeOffer {
  Offer offer;
  OfferState state = OfferState::kUnanswered;

  bool operator==(const MadeOffer&) const = default;
};

// The offers of one game. They are kept beside its log, and each names its move count, so a move
// makes one lapse without changing anything here. An accepted offer is kept for good, so that a
// retry of it is recognised. The others are dropped once a later position has an offer.
//
// Not thread-safe. A refusal changes nothing.
class Offers {
 public:
  Offers() = default;
  explicit Offers(std::vector<MadeOffer> oldest_first) : made_(std::move(oldest_first)) {}

  // These two return the status to answer with. An acceptance plays its entries on the game.
  // If the opponent is a bot, it answers at once, and accepts only a take-back that it may.
  absl::StatusOr<GameStatus> Make(const Offer& offer, bool bot_may_undo, Game& game, Moment now);
  absl::StatusOr<GameStatus> Answer(const Offer& offer, bool accept, Game& game, Moment now);

  // The status, with the offer that is open in it, if there is one.
  GameStatus AddTo(GameStatus status) const;
  // This changes with each offer and each answer.
  std::optional<MadeOffer> latest() const;
  // Whether each offer lies within the game's log, and each acceptance has its entries there.
  bool Fit(const Game& game) const;

  absl::Span<const MadeOffer> all() const { return made_; }
  bool operator==(const Offers&) const = default;

 private:
  // Nothing if the offer has not been made.
  std::optional<OfferState> StateOf(const Offer& offer) const;
  void Add(const Offer& offer);

  std::vector<MadeOffer> made_;  // Only the last can be open.
};

}  // namespace tictactoe::service
