#include "client/cli/play/followed_game.h"

#include <unistd.h>

#include <iostream>

#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

FollowedGame::FollowedGame(const Context& context, const v1::Game& game)
    : context_(context), game_(game), feed_(context.client, game.game_id()), board_(game.rules()) {}

absl::Status FollowedGame::TakeNews() {
  const auto update = feed_.Take();
  if (!update.ok()) return update.status();
  if (context_.json) std::cout << JsonLine(*update);
  for (const v1::PlayedMove& move : update->moves()) {
    board_.Place(move.row(), move.col(), move.player());
    last_player_ = move.player();
    if (context_.json || move.move_number() <= game_.status().move_count()) continue;
    std::cout << MoveLine(move.move_number(), move.row(), move.col(), move.player()) << "\n";
  }
  std::cout.flush();
  status_ = update->status();
  drawn_ = false;
  return absl::OkStatus();
}

absl::Status FollowedGame::CatchUp(const v1::GameStatus& known) {
  while (!IsOver(status_) && (IsOver(known) || status_.move_count() < known.move_count())) {
    if (absl::Status taken = TakeNews(); !taken.ok()) return taken;
  }
  return absl::OkStatus();
}

absl::Status FollowedGame::Move(int row, int col, int player) {
  const auto answer = context_.client.Move(
      MoveRequestFor(id(), {row, col, player}, status_.move_count() + 1, player));
  return answer.ok() ? CatchUp(answer->status()) : answer.status();
}

absl::Status FollowedGame::Resign(int player) {
  const auto answer = context_.client.Resign(RequestFor<v1::ResignRequest>(id(), player));
  return answer.ok() ? CatchUp(answer->status()) : answer.status();
}

void FollowedGame::Draw() {
  if (drawn_ || context_.json) return;
  drawn_ = true;
  // Measured again, because the terminal may have been resized.
  std::cout << "\n" << board_.Draw(status_, Terminal::Of(STDOUT_FILENO));
}

}  // namespace tictactoe::cli
