#include "client/match/game_pairs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "client/match/elo.h"

namespace tictactoe::match {
namespace {

// A score of 0 or 1 has no rating, so an interval stops this far along the way to either.
constexpr double kWidestInterval = 0.99;

}  // namespace

bool PairCounter::CountNextRound() {
  const auto round = waiting_.find(rounds_ + 1);
  if (round == waiting_.end() || round->second.size() < 2) return false;
  double points = 0;
  for (const Result& game : round->second) {
    points += game.PointsOf(game.players[0] == player_ ? 1 : 2);
    different_games_.insert(game.hash);
  }
  ++counts_[std::lround(2 * points)];
  ++rounds_;
  waiting_.erase(round);
  return true;
}

PairCounts PairCounter::counts() const {
  PairCounts scaled = counts_;
  for (double& count : scaled)
    count *= static_cast<double>(different_games_.size()) / std::max(2 * rounds_, 1);
  return scaled;
}

EloDifference EstimateElo(const PairCounts& counts) {
  const double pairs = std::reduce(counts.begin(), counts.end());
  double mean = 0, variance = 0;
  for (size_t i = 0; i < counts.size(); ++i) mean += counts[i] / pairs * kPairScores[i];
  for (size_t i = 0; i < counts.size(); ++i)
    variance += counts[i] / pairs * std::pow(kPairScores[i] - mean, 2);
  const double error = kDeviationsFor95Percent * std::sqrt(variance / pairs);
  const double lowest = mean - std::min(error, kWidestInterval * mean);
  const double highest = mean + std::min(error, kWidestInterval * (1 - mean));
  return {EloOfScore(mean), (EloOfScore(highest) - EloOfScore(lowest)) / 2};
}

}  // namespace tictactoe::match
