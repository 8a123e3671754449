#pragma once

#include "client/cli/context.h"
#include "client/cli/output/board.h"
#include "client/cli/play/game_feed.h"

namespace tictactoe::cli {

// A game as `play` follows and shows it. All news comes from the watch, even of its own moves, so
// each thing is shown once and in order.
class FollowedGame {
 public:
  FollowedGame(const Context& context, const v1::Game& game);

  const v1::GameStatus& status() const { return status_; }

  bool HasNews() { return feed_.Wait({}); }
  // Waits for one update, and prints its moves.
  absl::Status TakeNews();

  // Draws the board, unless it and the clock are as they were last drawn. Returns whether it drew.
  bool Draw();

 private:
  const Context& context_;
  const v1::Game game_;  // As it was when it was joined.
  GameFeed feed_;
  Board board_;
  v1::GameStatus status_;
  bool drawn_ = false;
};

}  // namespace tictactoe::cli
