#pragma once

// Between two players, the two games of a round are one sample. They share an opening and swap the
// colours, so they aren't independent, and their sum is free of either's advantage.

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "client/match/result.h"

namespace tictactoe::match {

// How many pairs of games one player has scored 0, 1/4, 1/2, 3/4 and all of the points in.
using PairCounts = std::array<double, 5>;
inline constexpr std::array<double, 5> kPairScores = {0, 0.25, 0.5, 0.75, 1};

// Counts the pairs of a match between two players, strictly in the order of their rounds. Short
// games end first, so the order in which they end would be a biased sample.
class PairCounter {
 public:
  explicit PairCounter(std::string player) : player_(std::move(player)) {}

  // Results may come in any order.
  void Add(const Result& result) { waiting_[result.round].push_back(result); }
  // Counts the next round, and returns true, if both of its games have been added.
  bool CountNextRound();

  // A repeated game shows how often that result comes, but adds no certainty. So the counts keep
  // their proportions, and are scaled down to the number of different games.
  PairCounts counts() const;

 private:
  const std::string player_;
  std::map<int, std::vector<Result>> waiting_;  // By round.
  int rounds_ = 0;
  PairCounts counts_{};
  std::set<size_t> different_games_;
};

struct EloDifference {
  double elo = 0;
  double error = 0;  // Half the width of its 95% interval.
};

// How much stronger the player is. They must have both scored and dropped some points.
EloDifference EstimateElo(const PairCounts& counts);

}  // namespace tictactoe::match
