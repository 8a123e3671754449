#pragma once

// Fills empty messages from the service's own types.

#include "service/bot/review.h"
#include "service/queries/pages.h"
#include "service/queries/standings.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

void ToProto(Cell cell, v1::Cell* out);
void ToProto(const GameStatus& status, v1::GameStatus* out);
void ToProto(const GameSummary& game, v1::Game* out);
void ToProto(const MovePage& page, google::protobuf::RepeatedPtrField<v1::PlayedMove>* out);
void ToProto(const absl::StatusOr<GameStatus>& result, v1::MoveResult* out);
void ToProto(const Standing& standing, v1::Standing* out);
void ToProto(const Suggestion& suggestion, v1::SuggestMoveResponse* out);
void ToProto(const ReviewedMove& move, v1::ReviewedMove* out);

// Adds as many of the games as fit a reply. Gives the key below which the listing goes on, if it
// does.
std::optional<GameKey> FillListing(const GamePage& page, v1::ListGamesResponse& out);

// The serialized google.rpc.Status, with its ErrorInfo, that travels beside a refusal. Empty for
// any other status.
std::string ErrorDetails(const absl::Status& error);

}  // namespace tictactoe::service
