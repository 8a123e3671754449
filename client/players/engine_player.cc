#include "client/players/engine_player.h"

#include "absl/strings/str_cat.h"
#include "tictactoe/client.h"

namespace tictactoe::players {

absl::StatusOr<Choice> EnginePlayer::Choose(const Turn& turn) {
  if (!engine_.ok()) return GiveUp{std::string(engine_.status().message())};
  if (IsIllegalMove(turn.refused))
    return GiveUp{absl::StrCat("made an illegal move: ", turn.refused.message())};
  GomocupEngine& engine = **engine_;
  const absl::StatusOr<v1::Cell> cell =
      engine.Choose(turn.marks, turn.player, clock_.StartTurn(turn.game.status(), turn.player));
  clock_.EndTurn(engine.time_taken());
  if (!cell.ok()) return GiveUp{std::string(cell.status().message())};
  return Move{cell->row(), cell->col()};
}

}  // namespace tictactoe::players
