#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::players {

// The position in which a player is asked what to do.
struct Turn {
  const v1::Game& game;
  const google::protobuf::RepeatedPtrField<std::string>& board;   // As GetGame gives it.
  const google::protobuf::RepeatedPtrField<v1::Cell>& forbidden;  // Likewise.
  const std::vector<v1::PlayedMove>& marks;  // The marks that stand, in the order played.
  int player = 0;
  absl::Status refused;  // Why the server refused this player's last choice, if it did.
};

// What any player may choose.
struct Move {
  std::optional<int> row;  // Without one, the mark is dropped into the column.
  int col = 0;
};
struct GiveUp {
  std::string why;  // Reads on from the player's name, as in "gave no answer in time".
};

// What a person may choose too.
struct Offer {
  v1::OfferKind kind;
};
struct Answer {
  bool accept = false;  // To the offer that is open.
};
struct TakeBack {
  int count = 0;  // It needs nobody's consent.
};
struct AskAgain {};  // The game has changed since the Turn was read.
struct Leave {};     // The game stays as it is.

using Choice = std::variant<Move, GiveUp, Offer, Answer, TakeBack, AskAgain, Leave>;

// One side of one game. A player only chooses: PlayGame makes the calls that change the game.
class Player {
 public:
  virtual ~Player() = default;

  // An error is a failed call to the server. A player that fails by its own fault gives up.
  virtual absl::StatusOr<Choice> Choose(const Turn& turn) = 0;

  // A person is asked out of turn too, answers offers, and returns AskAgain when the game changes.
  // A running program is asked only on its turn, and offers that are made to it are declined.
  virtual bool IsPerson() const { return false; }

  // Why a program isn't running, in words that read on from its name. It is asked at once, and
  // gives up. UNAVAILABLE if it can't be run, and FAILED_PRECONDITION if it won't play by the
  // game's rules.
  virtual absl::Status StartStatus() const { return absl::OkStatus(); }
};

}  // namespace tictactoe::players
