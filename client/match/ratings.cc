#include "client/match/ratings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "client/match/elo.h"
#include "client/match/game_pairs.h"

namespace tictactoe::match {
namespace {

constexpr int kMostIterations = 100'000;
constexpr double kCloseEnough = 1e-9;

// One player's games against one opponent.
struct HeadToHead {
  // A repeated game adds no certainty, so only different ones count. One imagined draw keeps a
  // perfect score's rating finite.
  double weighted_games() const { return static_cast<double>(different_games.size()) + 1; }
  double weighted_points() const { return points / games * (weighted_games() - 1) + 0.5; }

  int games = 0;
  double points = 0;
  std::set<size_t> different_games;
};

struct RatedPlayer {
  double ExpectedScoreAgainst(const RatedPlayer& other) const {
    return strength / (strength + other.strength);
  }

  Rating rating;
  std::map<const RatedPlayer*, HeadToHead> opponents;
  double strength = 1;
  size_t index = 0;  // In the order of names.
};

// The strengths under which each player's expected points are their real ones.
void FitStrengths(std::map<std::string, RatedPlayer>& players) {
  double change = 1;
  for (int iteration = 0; iteration < kMostIterations && change > kCloseEnough; ++iteration) {
    change = 0;
    for (auto& [name, player] : players) {
      double expected = 0, real = 0;
      for (const auto& [other, record] : player.opponents) {
        expected += record.weighted_games() * player.ExpectedScoreAgainst(*other);
        real += record.weighted_points();
      }
      player.strength *= real / expected;
      change = std::max(change, std::abs(real / expected - 1));
    }
  }
}

using Matrix = std::vector<std::vector<double>>;

// Gauss-Jordan elimination in place. A positive definite matrix needs no search for pivots.
void Invert(Matrix& matrix) {
  for (size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double divisor = std::exchange(matrix[pivot][pivot], 1);
    for (double& entry : matrix[pivot]) entry /= divisor;
    for (size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (size_t col = 0; col < matrix.size(); ++col)
        matrix[row][col] -= factor * matrix[pivot][col];
    }
  }
}

// Each player's error, from the curvature of the likelihood. A rating is measured from the mean of
// all, so it shares in the errors of the others.
std::vector<double> ErrorsFromGames(const std::map<std::string, RatedPlayer>& players) {
  // Games tell only differences, so the information matrix has no inverse. With 1/n added to each
  // entry it has one, which is the covariance of ratings with a mean of 0, plus 1/n again.
  const double share = 1.0 / static_cast<double>(players.size());
  Matrix matrix(players.size(), std::vector(players.size(), share));
  for (const auto& [name, player] : players) {
    for (const auto& [other, record] : player.opponents) {
      const double score = player.ExpectedScoreAgainst(*other);
      const double information = record.weighted_games() * score * (1 - score);
      matrix[player.index][player.index] += information;
      matrix[player.index][other->index] -= information;
    }
  }
  Invert(matrix);
  std::vector<double> errors;
  for (size_t i = 0; i < matrix.size(); ++i)
    errors.push_back(kDeviationsFor95Percent * kEloPerLogOdds * std::sqrt(matrix[i][i] - share));
  return errors;
}

// The error of each of two players, from the spread of their pairs of games.
double ErrorFromPairs(const std::string& player, const std::vector<Result>& results) {
  PairCounter pairs(player);
  for (const Result& result : results) pairs.Add(result);
  while (pairs.CountNextRound()) {
  }
  // The imagined draw is half a pair. As one that is won or lost outright, it keeps a few equal
  // scores from showing no error at all.
  PairCounts counts = pairs.counts();
  counts.front() += 0.25;
  counts.back() += 0.25;
  return EstimateElo(counts).error / 2;  // Each is half of the difference from their mean.
}

}  // namespace

std::vector<Rating> Rate(const std::vector<Result>& results) {
  std::map<std::string, RatedPlayer> players;
  for (const Result& result : results) {
    for (const int side : {1, 2}) {
      RatedPlayer& player = players[result.players[side - 1]];
      const double points = result.PointsOf(side);
      player.rating.wins += points == 1;
      player.rating.draws += points == 0.5;
      player.rating.losses += points == 0;
      player.rating.illegal_tries += result.illegal_tries[side - 1];
      HeadToHead& record = player.opponents[&players[result.players[2 - side]]];
      ++record.games;
      record.points += points;
      record.different_games.insert(result.hash);
    }
  }
  for (size_t index = 0; auto& [name, player] : players) player.index = index++;
  FitStrengths(players);
  const std::vector<double> errors =
      players.size() == 2 ? std::vector(2, ErrorFromPairs(players.begin()->first, results))
                          : ErrorsFromGames(players);

  const auto count = static_cast<double>(players.size());
  double mean = 0;
  for (const auto& [name, player] : players) mean += std::log(player.strength) / count;
  std::vector<Rating> ratings;
  for (const auto& [name, player] : players) {
    Rating& rating = ratings.emplace_back(player.rating);
    rating.player = name;
    rating.elo = static_cast<int>(std::lround(kEloPerLogOdds * (std::log(player.strength) - mean)));
    rating.elo_error = static_cast<int>(std::lround(errors[player.index]));
  }
  std::ranges::stable_sort(ratings, std::greater(), &Rating::points);
  return ratings;
}

int CountRepeats(const std::vector<Result>& results) {
  std::set<size_t> different_games;
  for (const Result& result : results) different_games.insert(result.hash);
  return static_cast<int>(results.size() - different_games.size());
}

}  // namespace tictactoe::match
