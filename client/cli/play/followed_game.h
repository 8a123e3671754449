#pragma once

#include <string>

#include "client/cli/context.h"
#include "client/cli/output/board.h"
#include "client/cli/play/game_feed.h"
#include "client/formats/script.h"

namespace tictactoe::cli {

// A game as `play` follows and shows it. All news comes from the watch, even of its own moves, so
// each thing is shown once and in order.
class FollowedGame {
 public:
  FollowedGame(const Context& context, const v1::Game& game);

  const std::string& id() const { return game_.game_id(); }
  const v1::GameStatus& status() const { return status_; }
  const v1::Rules& rules() const { return game_.rules(); }
  // Who placed the latest mark that stands, or 0.
  int last_player() const { return board_.applied().empty() ? 0 : board_.applied().back().player; }

  bool HasNews() { return feed_.Wait({}); }
  // Waits for one update, and prints its moves.
  absl::Status TakeNews();
  // Takes news until the game has come as far as `known`.
  absl::Status CatchUp(const v1::GameStatus& known);

  // These return once their effect has been taken as news.
  absl::Status Move(const formats::Move& move, int player);
  // Takes back the player's latest move, and all that followed it.
  absl::Status Undo(int player);
  absl::Status Resign(int player);

  // Draws the board, unless nothing has happened since it was last drawn.
  void Draw();

 private:
  const Context& context_;
  const v1::Game game_;  // As it was when it was joined.
  GameFeed feed_;
  Board board_;
  v1::GameStatus status_;

  bool drawn_ = false;
};

}  // namespace tictactoe::cli
