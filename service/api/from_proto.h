#pragma once

// Checks what callers send and turns it into the service's own types. Each error is
// INVALID_REQUEST or INVALID_RULES, and repeats none of the caller's text.

#include "service/auth/secrets.h"
#include "service/sessions/referee.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

inline constexpr int kMaxMovesPerPlayRequest = 1024;

absl::Status CheckGameId(absl::string_view id);
absl::Status CheckNotNegative(absl::string_view field, int value);
absl::StatusOr<Player> ParsePlayer(int player);
absl::StatusOr<BotLevel> ParseBotLevel(v1::BotLevel level);
absl::StatusOr<OfferKind> ParseOfferKind(v1::OfferKind kind);

// The request's seat tokens. Two empty ones for two bots are as good as none.
std::vector<std::string> SeatTokensIn(const v1::CreateGameRequest& request);

// Picks an id if the request has none, and hashes the tokens. It may also refuse with
// SEAT_TOKENS_NEED_API_KEYS.
absl::StatusOr<GameRecord> ParseNewGame(const v1::CreateGameRequest& request, const KeyRing& keys);

// Checks the two fields by which calls pick games, and gives the labels.
absl::StatusOr<Labels> ParseFilter(const google::protobuf::Map<std::string, std::string>& labels,
                                   const std::string& player);

// Leaves the paging to the caller.
absl::StatusOr<ListQuery> ParseListFilter(const v1::ListGamesRequest& request);

// The command's game_id points into the request.
absl::StatusOr<MoveToPlay> ParseMove(const v1::MoveRequest& request);

// Leaves the game_id to the caller.
absl::StatusOr<Ending> ParseEnding(const v1::EndGameRequest& request);

}  // namespace tictactoe::service
