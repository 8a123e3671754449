#pragma once

#include <string>
#include <vector>

#include "client/match/result.h"

namespace tictactoe::match {

struct Rating {
  double points() const { return wins + draws / 2.0; }

  std::string player;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int elo = 0;        // The mean is 0.
  int elo_error = 0;  // Half the width of its 95% interval.
  int illegal_tries = 0;
};

// By points, and then by name. docs/matches.md gives the method.
std::vector<Rating> Rate(const std::vector<Result>& results);

// How many of the games repeat an earlier one.
int CountRepeats(const std::vector<Result>& results);

}  // namespace tictactoe::match
