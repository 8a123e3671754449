#include "client/players/bot_player.h"

#include "client/lib/status_macros.h"

namespace tictactoe::players {

absl::StatusOr<Choice> BotPlayer::Choose(const Turn& turn) {
  v1::SuggestMoveRequest request;
  request.set_game_id(turn.game.game_id());
  request.set_player(turn.player);
  request.set_level(level_);
  if (seed_) request.set_seed(*seed_);
  const absl::StatusOr<v1::SuggestMoveResponse> answer = client_.SuggestMove(request);
  if (ReasonOf(answer.status()) == reasons::kForbiddenMove) return GiveUp{"has no legal move"};
  RETURN_IF_ERROR(answer.status());
  return Move{answer->cell().row(), answer->cell().col()};
}

}  // namespace tictactoe::players
