#include "client/cli/play/followed_game.h"

#include <google/protobuf/util/time_util.h>
#include <unistd.h>

#include <iostream>

#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"
#include "client/lib/status_macros.h"

namespace tictactoe::cli {

FollowedGame::FollowedGame(const Context& context, const v1::Game& game)
    : context_(context), game_(game), feed_(context.client, game.game_id()), board_(game.rules()) {}

absl::Status FollowedGame::TakeNews() {
  ASSIGN_OR_RETURN(const auto update, feed_.Take());
  if (context_.json) std::cout << JsonLine(update);
  for (const v1::PlayedMove& move : update.moves()) {
    board_.Apply(Mark::Of(move));
    if (context_.json || move.move_number() <= game_.status().move_count()) continue;
    std::cout << MoveLine(move.move_number(), Mark::Of(move), game_.rules(), context_.terminal)
              << "\n";
  }
  std::cout.flush();
  const bool clock_moved = update.status().turn_deadline() != status_.turn_deadline();
  status_ = update.status();
  if (!update.moves().empty() || IsOver(status_) || clock_moved) drawn_ = false;
  return absl::OkStatus();
}

bool FollowedGame::Draw() {
  if (drawn_ || context_.json) return false;
  drawn_ = true;
  // An offer comes and goes without a new board, so it is told of apart from it.
  v1::GameStatus without_offer = status_;
  without_offer.clear_offer();
  // Measured again, because the terminal may have been resized.
  std::cout << "\n" << board_.Draw(without_offer, Terminal::Of(STDOUT_FILENO));
  return true;
}

}  // namespace tictactoe::cli
