#include "client/players/move_history.h"

#include "client/lib/status_macros.h"

namespace tictactoe::players {

absl::Status MoveHistory::CatchUp(const Client& client, const v1::Game& game) {
  const int move_count = game.status().move_count();
  v1::ListMovesRequest request;
  request.set_game_id(game.game_id());
  while (moves_read_ < move_count) {
    request.set_page_token(page_token_);
    ASSIGN_OR_RETURN(const v1::ListMovesResponse page, client.ListMoves(request));
    for (const v1::PlayedMove& move : page.moves()) {
      if (move.move_number() <= moves_read_) continue;
      if (move.move_number() > move_count) return absl::OkStatus();
      moves_read_ = move.move_number();
      if (!move.takes_back()) {
        marks_.push_back(move);
      } else if (!marks_.empty()) {
        marks_.pop_back();
      }
    }
    if (page.next_page_token().empty()) break;
    page_token_ = page.next_page_token();
  }
  return absl::OkStatus();
}

}  // namespace tictactoe::players
