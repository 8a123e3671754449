#pragma once

#include <string>
#include <vector>

#include "tictactoe/v1/game.pb.h"

namespace tictactoe::match {

struct Rating {
  double points() const { return wins + draws / 2.0; }

  std::string player;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int elo = 0;        // The mean is 0.
  int elo_error = 0;  // Half the width of its 95% interval.
};

// By points, and then by name. The games must be won or drawn, and have players. docs/matches.md
// gives the method.
std::vector<Rating> Rate(const std::vector<v1::Game>& games);

}  // namespace tictactoe::match
