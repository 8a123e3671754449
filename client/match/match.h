#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "client/match/settings.h"

namespace tictactoe::match {

// The games that count so far.
struct Tally {
  size_t games_in_match = 0;  // With an SPRT, the most that there will be.
  std::vector<Result> results;
  std::optional<Sprt> sprt;
};

// Told of each game that counts, once, and never by two threads at a time. The tally includes it. A
// game that was played by an earlier run is told first. An error stops the match.
using OnResult = std::function<absl::Status(const v1::Game& game, const Tally& tally)>;

// Plays a match, or what is left of it. All of its state is on the server. An error that is
// INVALID_ARGUMENT and has no reason is the fault of the settings, of a program that can't be
// started, or of a second runner.
absl::StatusOr<Tally> RunMatch(const Client& client, const MatchSettings& settings,
                               const OnResult& on_result);

}  // namespace tictactoe::match
