#pragma once

#include <functional>
#include <vector>

#include "client/match/schedule.h"

namespace tictactoe::match {

// Told of each game that counts, once, and never by two threads at a time. A game that was played
// by an earlier run is told first. An error stops the match.
using OnResult = std::function<absl::Status(const v1::Game& game, size_t games_in_match)>;

// Plays a round robin, or what is left of it, with that many games at once. All of its state is on
// the server. An error that is INVALID_ARGUMENT and has no reason is the fault of the terms, of an
// engine that can't be started, or of a second runner.
absl::Status RunMatch(const Client& client, const Terms& terms, int concurrency,
                      const OnResult& on_result);

}  // namespace tictactoe::match
