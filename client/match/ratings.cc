#include "client/match/ratings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace tictactoe::match {
namespace {

constexpr double kEloPerLog = 400 / std::numbers::ln10;
constexpr double kDeviationsFor95Percent = 1.96;
constexpr int kMostRounds = 100'000;
constexpr double kCloseEnough = 1e-9;

struct Player {
  Rating rating;
  std::map<Player*, double> games_against;
  double strength = 1;  // Of two players, each expects their share of the two strengths.
};

// The strengths under which each player's expected points are their real ones.
void FitStrengths(std::map<std::string, Player>& players) {
  double change = 1;
  for (int round = 0; round < kMostRounds && change > kCloseEnough; ++round) {
    change = 0;
    for (auto& [name, player] : players) {
      double expected = 0;
      for (const auto& [other, games] : player.games_against)
        expected += games * player.strength / (player.strength + other->strength);
      const double factor =
          (player.rating.points() + static_cast<double>(player.games_against.size()) / 2) /
          expected;
      player.strength *= factor;
      change = std::max(change, std::abs(factor - 1));
    }
  }
}

}  // namespace

std::vector<Rating> Rate(const std::vector<v1::Game>& games) {
  std::map<std::string, Player> players;
  for (const v1::Game& game : games) {
    for (const int side : {1, 2}) {
      Player& player = players[game.players(side - 1)];
      const int winner = game.status().winner();
      ++(winner == 0      ? player.rating.draws
         : winner == side ? player.rating.wins
                          : player.rating.losses);
      // Each pair starts with one imagined draw, which keeps a perfect score's rating finite.
      ++player.games_against.emplace(&players[game.players(2 - side)], 1).first->second;
    }
  }
  FitStrengths(players);

  const auto count = static_cast<double>(players.size());
  double mean = 0;
  for (const auto& [name, player] : players) mean += std::log(player.strength) / count;
  std::vector<Rating> ratings;
  for (const auto& [name, player] : players) {
    double information = 0;
    for (const auto& [other, played] : player.games_against) {
      const double share = player.strength / (player.strength + other->strength);
      information += played * share * (1 - share);
    }
    Rating& rating = ratings.emplace_back(player.rating);
    rating.player = name;
    rating.elo = static_cast<int>(std::lround(kEloPerLog * (std::log(player.strength) - mean)));
    // The mean moves with the player, and takes a share of the error.
    rating.elo_error = static_cast<int>(std::lround(kDeviationsFor95Percent * kEloPerLog /
                                                    std::sqrt(information) * (count - 1) / count));
  }
  std::ranges::stable_sort(ratings, std::greater(), &Rating::points);
  return ratings;
}

}  // namespace tictactoe::match
