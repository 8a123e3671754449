#pragma once

// Which games a match has, and how it finds them again on the server.

#include <array>
#include <map>
#include <string>
#include <vector>

#include "client/match/entrant.h"
#include "client/match/openings.h"

namespace tictactoe::match {

inline constexpr char kMatchLabel[] = "match";

struct Terms {
  std::string name;
  std::string run;                // Tells this run of the match from others.
  std::vector<Entrant> entrants;  // By name.
  v1::Rules rules;                // With a size, a win length and a clock.
  std::map<std::string, std::string> labels;
  int games_for_pair = 2;
  std::vector<Opening> openings;
};

// A game that is to count, however many attempts that takes.
struct Pairing {
  std::array<const Entrant*, 2> sides{};
  int round = 0;    // From 1. A pair has two games in each, on one opening.
  int attempt = 1;  // The next one.
};

// Round by round. The pairings point into `terms`.
std::vector<Pairing> Schedule(const Terms& terms);

// The id depends only on the match's name and the pairing, so a second run that makes
// the same attempt gets GAME_ID_TAKEN.
v1::CreateGameRequest RequestFor(const Terms& terms, const Pairing& pairing);

// The pairing that a stored game of this match is an attempt at, which gets a higher attempt than
// that game's. INVALID_ARGUMENT, saying what differs, if the game was played on other terms.
absl::StatusOr<size_t> FindPairing(const Terms& terms, const v1::Game& game,
                                   std::vector<Pairing>& schedule);

}  // namespace tictactoe::match
