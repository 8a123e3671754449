#pragma once

// The generalised sequential probability ratio test, on pairs of games.

#include <string>

#include "client/match/game_pairs.h"

namespace tictactoe::match {

// The two leads in Elo that the test decides between. The second is the greater.
struct SprtBounds {
  double elo0 = 0;
  double elo1 = 0;
};

// How much better the likeliest distribution of scores with a lead of elo1 explains the counts than
// the likeliest with elo0 does.
double LogLikelihoodRatio(const PairCounts& counts, SprtBounds bounds);

// Tests whether a player leads their one opponent by elo1 rather than by elo0, with a 5% chance of
// either error. The same results give the same answer, in whatever order they are added.
class Sprt {
 public:
  enum class Verdict { kUndecided, kStronger, kNotStronger };

  // ln(95 / 5). The test is decided when the ratio reaches this, or its negative.
  static constexpr double kThreshold = 2.9444389791664403;

  Sprt(std::string player, SprtBounds bounds) : pairs_(std::move(player)), bounds_(bounds) {}

  // Once the test is decided, no result changes it.
  void Add(const Result& result);

  double llr() const { return llr_; }
  Verdict verdict() const;

 private:
  PairCounter pairs_;
  const SprtBounds bounds_;
  double llr_ = 0;
};

}  // namespace tictactoe::match
