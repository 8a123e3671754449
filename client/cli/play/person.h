#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/cli/play/followed_game.h"
#include "client/cli/play/line_editor.h"
#include "client/cli/play/player_input.h"
#include "client/players/player.h"

namespace tictactoe::cli {

// Whoever types at `play`'s prompt, or pipes lines into it. Shows them the game as it goes.
class Person : public players::Player {
 public:
  // If this program also moves the opponent, nobody is there to answer an offer: an undo is simply
  // done, and a draw declined.
  Person(const Context& context, const v1::Game& game, int player, bool moves_opponent,
         std::function<void()> print_hint);

  // Says which side is theirs and what they can type. Call it before the game is played.
  absl::Status Greet();
  absl::StatusOr<players::Choice> Choose(const players::Turn& turn) override;
  bool IsPerson() const override { return true; }
  // Shows the last moves and the board of a game that is over.
  absl::Status ShowEnd();

 private:
  void TellOfOffers(const v1::GameStatus& status);
  // The next line, which is "quit" at the end of the input. Nothing if there is news first.
  std::optional<std::string> ReadLine(const v1::GameStatus& status);
  // AskAgain if the line changes nothing in the game. An error says what is wrong with the line.
  absl::StatusOr<players::Choice> Interpret(const std::string& line, const players::Turn& turn);
  absl::StatusOr<players::Choice> Undo(const players::Turn& turn);
  players::Choice MakeOffer(v1::OfferKind kind, const v1::GameStatus& status);

  void Say(const std::string& text) const;
  void Complain(const absl::Status& error) const;

  const Context& context_;
  const v1::Game game_;  // As it was when it was joined.
  const int player_;
  const int opponent_;
  const bool moves_opponent_;
  const std::function<void()> print_hint_;
  const bool on_keyboard_;
  FollowedGame shown_;
  std::optional<LineEditor> editor_;
  InputLines input_;  // For when there is no editor.

  formats::Move last_typed_;  // A refusal names the cell as it was typed.
  // The game with the person's own offer open, until they have been told what became of it.
  std::optional<v1::GameStatus> offered_;
  v1::GameStatus last_seen_;  // So that they are told of an open offer only once.
};

}  // namespace tictactoe::cli
