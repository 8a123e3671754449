#include <gmock/gmock.h>

#include <random>

#include "client/match/elo.h"
#include "client/match/ratings.h"
#include "client/match/sprt.h"

namespace tictactoe::match {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

// Rounds between a and b, in which every game differs unless it is given a hash.
class Rounds {
 public:
  // a scores so many half points, from 0 to 4.
  Rounds& Add(int half_points, int count = 1, std::optional<size_t> hash = {}) {
    const int as_x = std::min(half_points, 2), as_o = half_points - as_x;
    for (int i = 0; i < count; ++i) {
      const int round = static_cast<int>(results.size()) / 2 + 1;
      results.push_back(
          {{"a", "b"}, std::array{2, 0, 1}[as_x], round, 2 * hash.value_or(1000 + round)});
      results.push_back({{"b", "a"}, std::array{1, 0, 2}[as_o], round, results.back().hash + 1});
    }
    return *this;
  }

  Sprt Test(SprtBounds bounds) const {
    Sprt sprt("a", bounds);
    for (const Result& result : results) sprt.Add(result);
    return sprt;
  }

  std::vector<Result> results;
};

// These three values are from fastchess's tests.
TEST(Sprt, GivesThePublishedRatios) {
  EXPECT_NEAR(LogLikelihoodRatio({223, 9863, 21279, 10037, 246}, {0.5, 2.5}), -3.07, 0.005);
  EXPECT_NEAR(LogLikelihoodRatio({871, 26175, 55983, 26678, 821}, {0, 2}), -4.98, 0.005);
}

TEST(GamePairs, GiveThePublishedDifferenceInElo) {
  const EloDifference difference = EstimateElo({34, 54, 63, 64, 75});
  EXPECT_NEAR(difference.elo, 55.58, 0.005);
  EXPECT_NEAR(difference.error, 27.65, 0.005);
}

// Two games, each of which a scores `score` in on average. A fifth are drawn, and X has an edge.
int PlayPair(double score, std::mt19937& random) {
  int half_points = 0;
  for (const double edge : {0.15, -0.15}) {
    const double chance = std::uniform_real_distribution()(random);
    const double wins = score + edge - 0.1;
    half_points += chance < wins ? 2 : chance < wins + 0.2 ? 1 : 0;
  }
  return half_points;
}

TEST(Sprt, ErrsAboutOnceInTwentyEachWay) {
  constexpr int kMatches = 1000;
  std::mt19937 random(1);
  for (const auto& [elo, wrong] :
       {std::pair(0, Sprt::Verdict::kStronger), {50, Sprt::Verdict::kNotStronger}}) {
    int errors = 0;
    for (int match = 0; match < kMatches; ++match) {
      Sprt sprt("a", {0, 50});
      for (Rounds rounds; sprt.verdict() == Sprt::Verdict::kUndecided;) {
        rounds.Add(PlayPair(ScoreOfElo(elo), random));
        sprt.Add(rounds.results.end()[-2]);
        sprt.Add(rounds.results.back());
      }
      errors += sprt.verdict() == wrong;
    }
    std::cout << "At " << elo << " Elo, " << errors << " of " << kMatches << " were wrong\n";
    EXPECT_THAT(errors, testing::AllOf(testing::Ge(25), testing::Le(65)));
  }
}

TEST(Sprt, StaysDecidedAndIgnoresTheOrderInWhichGamesEnd) {
  Rounds rounds;
  const Sprt in_order = rounds.Add(4, 30).Add(0, 300).Test({0, 50});
  EXPECT_EQ(in_order.verdict(), Sprt::Verdict::kStronger);
  std::ranges::reverse(rounds.results);
  EXPECT_EQ(rounds.Test({0, 50}).llr(), in_order.llr());
}

TEST(Sprt, IsNoSurerForRepeatedGames) {
  EXPECT_DOUBLE_EQ(Rounds().Add(4, 500, 1).Test({0, 50}).llr(),
                   Rounds().Add(4).Test({0, 50}).llr());
}

TEST(Sprt, StillSeesHowOftenARepeatedGameComes) {
  // In three rounds of four, a crashes at once. Its other games are all won.
  Rounds rounds;
  for (int i = 0; i < 100; ++i) rounds.Add(0, 3, 1).Add(4);
  EXPECT_EQ(rounds.Test({0, 50}).verdict(), Sprt::Verdict::kNotStronger);
  EXPECT_LT(Rate(rounds.results)[1].elo, -80);
}

TEST(Ratings, OfTwoPlayersHaveHalfOfTheirDifferenceAndOfItsError) {
  Rounds rounds;
  rounds.Add(0, 34).Add(1, 54).Add(2, 63).Add(3, 64).Add(4, 75);
  EXPECT_THAT(Rate(rounds.results), ElementsAre(FieldsAre("a", 277, 118, 185, 28, 14, 0),
                                                FieldsAre("b", 185, 118, 277, -28, 14, 0)));
}

TEST(Ratings, OfTwoPlayersAreSurerWhenTheirPairsAgree) {
  // Both are 100 wins and 100 losses.
  EXPECT_EQ(Rate(Rounds().Add(0, 50).Add(4, 50).results)[0].elo_error, 34);
  EXPECT_EQ(Rate(Rounds().Add(2, 100).results)[0].elo_error, 2);
}

TEST(Ratings, OfAPerfectScoreAreFiniteAndGrowWithTheGames) {
  EXPECT_EQ(Rate(Rounds().Add(4).results)[0].elo, 140);      // 200 log10(2.5 / 0.5)
  EXPECT_EQ(Rate(Rounds().Add(4, 50).results)[0].elo, 461);  // 200 log10(100.5 / 0.5)
}

TEST(Ratings, GainNothingFromRepeatedGames) {
  const auto figures = [](int rounds, bool with_third_player) {
    std::vector<Result> results = Rounds().Add(3, rounds, 1).results;
    if (with_third_player) results.push_back({{"a", "c"}, 1});
    const Rating first = Rate(results)[0];
    return std::pair(first.elo, first.elo_error);
  };
  EXPECT_EQ(figures(50, false), figures(1, false));
  EXPECT_EQ(figures(50, true), figures(1, true));
  EXPECT_EQ(CountRepeats(Rounds().Add(3, 50, 1).results), 98);
}

TEST(Ratings, OfThreePlayersTakeTheirErrorsFromTheCurvature) {
  // With the imagined draws, each pair has 100 even games, whose information is 25. The variance is
  // then 2 / (9 * 25), and 1.96 * 173.7 times its root is 32.
  std::vector<Result> results;
  for (const auto& players : {std::array<std::string, 2>{"a", "b"}, {"b", "c"}, {"c", "a"}}) {
    for (int game = 0; game < 99; ++game) results.push_back({players, 0, 1, results.size()});
  }
  EXPECT_THAT(Rate(results), testing::Each(FieldsAre(testing::_, 0, 198, 0, 0, 32, 0)));
}

TEST(Ratings, OfAGauntletCoverTheTruthAboutNineteenTimesInTwenty) {
  // Little is learnt of c, who is far weaker, and that blurs the mean for a and b too.
  constexpr int kMatches = 400;
  std::mt19937 random(1);
  int covered = 0;
  for (int match = 0; match < kMatches; ++match) {
    std::vector<Result> results;
    for (const auto& [opponent, lead] : {std::pair("b", 0), {"c", 540}}) {
      std::bernoulli_distribution wins(ScoreOfElo(lead));
      for (int game = 0; game < 200; ++game)
        results.push_back({{"a", opponent}, wins(random) ? 1 : 2, 1, results.size()});
    }
    const Rating a = Rate(results)[0];
    covered += std::abs(a.elo - 180) <= a.elo_error;
  }
  EXPECT_THAT(covered, testing::AllOf(testing::Ge(370), testing::Le(392)));
}

}  // namespace
}  // namespace tictactoe::match
