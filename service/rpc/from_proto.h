#pragma once

// Checks what callers send and turns it into the service's own types. Each error is
// INVALID_REQUEST or INVALID_RULES, and repeats none of the caller's text.

#include "service/sessions/move_batch.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

absl::Status CheckGameId(absl::string_view id);
absl::StatusOr<Player> ParsePlayer(int player);
absl::StatusOr<Labels> ParseLabels(const google::protobuf::Map<std::string, std::string>& labels);

// Picks an id if the request has none.
absl::StatusOr<GameRecord> ParseNewGame(const v1::CreateGameRequest& request);

// The order's game_id points into the request.
absl::StatusOr<MoveOrder> ParseMove(const v1::MoveRequest& request);

}  // namespace tictactoe::service
