#include <gmock/gmock.h>

#include "client/match/openings.h"
#include "client/match/ratings.h"
#include "client/players/child_process.h"

namespace tictactoe::match {
namespace {

using players::SplitCommand;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::Optional;

TEST(SplitCommand, KeepsQuotedWordsAndExpandsNothing) {
  EXPECT_THAT(SplitCommand(R"( ./my\ bot "a 'b" '' '\$x' $HOME;ls * )"),
              Optional(ElementsAre("./my bot", "a 'b", "", "\\$x", "$HOME;ls", "*")));
  EXPECT_EQ(SplitCommand("bot 'open"), std::nullopt);
  EXPECT_EQ(SplitCommand(" "), std::nullopt);
}

TEST(Openings, ErrorsNameTheLineAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"# none\n", "1: the file holds no opening"},
      {"h8\n0,0, 8,0", "2: this opening leaves the 15x15 board"},
      {"h16", "1: this opening leaves"},
      {"0,0, 1", "1: \"0,0, 1\" is not pairs of offsets"},
      {"Direct opening", "1: \"Direct opening\" is neither cells"}};
  for (const auto& [text, error] : cases)
    EXPECT_THAT(std::string(ReadOpenings(text, 15, 15).status().message()),
                testing::StartsWith(error));
}

void AddGames(std::vector<v1::Game>& games, int count, const char* x, const char* o, int winner) {
  v1::Game game;
  game.add_players(x);
  game.add_players(o);
  game.mutable_status()->set_winner(winner);
  games.insert(games.end(), count, game);
}

TEST(Ratings, OfTwoPlayersDifferByTheLogarithmOfTheirOdds) {
  // With the imagined draw it is 75 to 25. That is 400 log10(3) = 191 apart, give or take
  // 1.96 * 173.7 / sqrt(100 * 3/4 * 1/4) = 79.
  std::vector<v1::Game> games;
  AddGames(games, 74, "b", "a", 1);
  AddGames(games, 24, "b", "a", 2);
  AddGames(games, 1, "a", "b", 0);
  EXPECT_THAT(Rate(games),
              ElementsAre(FieldsAre("b", 74, 1, 24, 95, 39), FieldsAre("a", 24, 1, 74, -95, 39)));
}

TEST(Ratings, OfAPerfectScoreAreFiniteAndGrowWithTheGames) {
  std::vector<v1::Game> games;
  AddGames(games, 2, "a", "b", 1);
  EXPECT_EQ(Rate(games)[0].elo, 140);  // 200 log10(2.5 / 0.5)
  AddGames(games, 98, "a", "b", 1);
  EXPECT_EQ(Rate(games)[0].elo, 461);  // 200 log10(100.5 / 0.5)
}

}  // namespace
}  // namespace tictactoe::match
