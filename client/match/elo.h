#pragma once

// The logistic Elo scale, on which a lead of 400 means odds of ten to one.

#include <cmath>
#include <numbers>

namespace tictactoe::match {

inline constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;
inline constexpr double kDeviationsFor95Percent = 1.959964;

// A score is a player's share of the points.
inline double EloOfScore(double score) { return kEloPerLogOdds * std::log(score / (1 - score)); }
inline double ScoreOfElo(double elo) { return 1 / (1 + std::exp(-elo / kEloPerLogOdds)); }

}  // namespace tictactoe::match
