#pragma once

// What the handlers of RPCs about one game share.

#include "service/api/method.h"
#include "service/api/to_proto.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {

// The referee's callback for a response that holds just a status.
auto RespondWithStatus(auto& response, CallContext& call) {
  return call.Respond(
      [&response](const GameStatus& status) { ToProto(status, response.mutable_status()); });
}

// The game that a request names.
absl::StatusOr<GameRef> GameOf(const auto& request, const CallContext& call) {
  RETURN_IF_ERROR(CheckGameId(request.game_id()));
  return GameRef{request.game_id(), call.access_check, Player::kNobody, call.caller_gone};
}

// For a GetGameResponse or an AwaitTurnResponse.
absl::Status AddBoard(const GameView& view, auto& response) {
  ASSIGN_OR_RETURN(BoardView board, view.DrawBoard());
  for (std::string& row : board.rows) response.add_board(std::move(row));
  for (const Cell cell : board.forbidden) ToProto(cell, response.add_forbidden());
  return absl::OkStatus();
}

// Whether the board must be drawn behind other calls' work.
inline bool IsSlowToDraw(const GameRecord& game) { return game.rules.area() > 128 * 128; }

}  // namespace tictactoe::service
