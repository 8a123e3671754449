#pragma once

// Which games a match has, and how it finds them again on the server.

#include <array>
#include <string>
#include <vector>

#include "client/match/settings.h"
#include "client/match/settings_label.h"

namespace tictactoe::match {

// Its value is the match's name. Labels that start with "match-" are the match's own too.
inline constexpr char kMatchLabel[] = "match";

// A game that is to count, however many attempts that takes.
struct Pairing {
  std::array<const Entrant*, 2> sides{};
  int round = 0;    // From 1. A pair has two games in each, on one opening.
  int attempt = 1;  // The next one.
};

// Round by round. The pairings point into `settings`.
std::vector<Pairing> Schedule(const MatchSettings& settings);

// The id depends only on the match's name and the pairing. The label differs from run to run, so a
// second run that makes the same attempt gets GAME_ID_TAKEN.
v1::CreateGameRequest RequestFor(const MatchSettings& settings, const SettingsLabel& label,
                                 const Pairing& pairing);

// The pairing that a stored game of this match is an attempt at, which gets a higher attempt than
// that game's. INVALID_ARGUMENT, saying what differs, if the game was played with other settings.
absl::StatusOr<size_t> FindPairing(const MatchSettings& settings, const SettingsLabel& label,
                                   const v1::Game& game, std::vector<Pairing>& schedule);

}  // namespace tictactoe::match
