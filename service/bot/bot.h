#pragma once

#include <cstdint>
#include <stop_token>

#include "absl/status/statusor.h"
#include "service/bot/outcome.h"
#include "service/engine/position.h"

namespace tictactoe::service {

// Picks a legal move in a game that is not over, assuming that the players take turns from here on.
// FORBIDDEN_MOVE if renju forbids every free cell.
//
// The result depends only on the rules, the marks on the board, the player, the level and the seed.
// Solving Connect Four may take seconds, and ends with CANCELLED once `stop` is requested. Any
// other search is limited by a count of its work, to about half a second. Thread-safe.
absl::StatusOr<Cell> ChooseMove(const Turn& turn, BotLevel level, uint64_t seed,
                                const std::stop_token& stop = {});

// The same move as a hint. The best level goes on to prove its outcome, if it can.
absl::StatusOr<Suggestion> SuggestMove(const Turn& turn, BotLevel level, uint64_t seed,
                                       const std::stop_token& stop = {});

// Whether those two take only milliseconds.
bool IsQuickSearch(const Rules& rules, BotLevel level);

}  // namespace tictactoe::service
