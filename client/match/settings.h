#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/match/entrant.h"
#include "client/match/openings.h"
#include "client/match/sprt.h"

namespace tictactoe::match {

struct MatchSettings {
  std::string name;
  std::vector<Entrant> entrants;  // By name.
  v1::Rules rules;                // With a size, a win length and a clock.
  std::map<std::string, std::string> labels;
  std::vector<Opening> openings;
  int games_for_pair = 2;
  std::string gauntlet;            // If it isn't empty, only this entrant's pairs play.
  std::optional<SprtBounds> sprt;  // For the gauntlet's player, who then has one opponent.
  int concurrency = 1;
  ProgramOptions programs;
};

}  // namespace tictactoe::match
