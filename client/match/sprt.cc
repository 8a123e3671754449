#include "client/match/sprt.h"

#include <cmath>
#include <numeric>

#include "client/match/elo.h"

namespace tictactoe::match {
namespace {

constexpr int kBisections = 50;

// The log of how much likelier the counts are under their own proportions than under the likeliest
// distribution that has this mean. That one divides each proportion by 1 + multiplier * (score -
// mean), for the Lagrange multiplier that makes this log greatest.
double LogLikelihoodLost(const PairCounts& counts, double mean) {
  // Beyond these, a score of 1 or of 0 would have a negative probability.
  double low = -1 / (1 - mean), high = 1 / mean;
  double lost = 0;
  for (int step = 0; step < kBisections; ++step) {
    const double multiplier = std::midpoint(low, high);
    double slope = 0;
    lost = 0;
    for (size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] == 0) continue;
      const double divisor = 1 + multiplier * (kPairScores[i] - mean);
      lost += counts[i] * std::log(divisor);
      slope += counts[i] * (kPairScores[i] - mean) / divisor;
    }
    if (slope > 0) {
      low = multiplier;
    } else {
      high = multiplier;
    }
  }
  return lost;
}

}  // namespace

double LogLikelihoodRatio(const PairCounts& counts, SprtBounds bounds) {
  return LogLikelihoodLost(counts, ScoreOfElo(bounds.elo0)) -
         LogLikelihoodLost(counts, ScoreOfElo(bounds.elo1));
}

void Sprt::Add(const Result& result) {
  pairs_.Add(result);
  while (verdict() == Verdict::kUndecided && pairs_.CountNextRound())
    llr_ = LogLikelihoodRatio(pairs_.counts(), bounds_);
}

Sprt::Verdict Sprt::verdict() const {
  if (llr_ >= kThreshold) return Verdict::kStronger;
  return llr_ <= -kThreshold ? Verdict::kNotStronger : Verdict::kUndecided;
}

}  // namespace tictactoe::match
