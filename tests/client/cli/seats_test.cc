// Bots' seats, offers and seat tokens, as the commands other than `play` reach them.

#include "absl/strings/match.h"
#include "tests/client/cli/cli_fixture.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

TEST_F(CliTest, TwoBotsPlayByThemselvesAndASeedRepeatsTheirGame) {
  const auto watched = [&](const std::string& id) {
    Transcript("new --size 7 --win 4 --bot O=easy --bot x=random --seed 9 --id " + id);
    return absl::StrReplaceAll(Transcript("watch " + id), {{id, "ID"}});
  };
  const std::string first = watched("game1");
  EXPECT_THAT(first, StartsWith("Game ID: 7x7, 4 in a row, X first\n"
                                "X is a bot (random), O is a bot (easy)\n  1. X "));
  EXPECT_EQ(watched("game2"), first);
  EXPECT_THAT(Transcript("list"), HasSubstr("X is a bot (random), O is a bot (easy); 7x7"));
  EXPECT_THAT(Transcript("new --bot O=best --turns free"),
              AllOf(HasSubstr("INVALID_RULES"), EndsWith("exit 1\n")));
}

TEST_F(CliTest, OffersAreMadeShownAndAnswered) {
  Transcript("new --id demo --size 2 --turns x-first");
  Process watch(Cli({"watch", "demo"}));
  const auto watch_shows = [&](const std::string& ending) {
    return Eventually([&] { return absl::EndsWith(watch.output(), ending); });
  };
  Transcript("move demo 0 0");
  EXPECT_EQ(Transcript("answer demo yes X"),
            "! tictactoe: NO_SUCH_OFFER: O has no offer open\nexit 1\n");
  EXPECT_EQ(Transcript("offer demo draw O"), "O offers a draw.\n");
  EXPECT_TRUE(watch_shows("  1. X (0, 0)\nO offers a draw.\n"));
  EXPECT_THAT(Transcript("show demo"), EndsWith("O to move after 1 move.\nO offers a draw.\n"));
  EXPECT_THAT(Transcript("list"), EndsWith("O to move after 1 move; O offers a draw\n"));
  EXPECT_THAT(Transcript("show demo --json"),
              HasSubstr(R"("offer":{"player":2,"kind":"OFFER_KIND_DRAW"})"));
  EXPECT_THAT(Transcript("offer demo undo X"),
              AllOf(HasSubstr("OFFER_PENDING"), EndsWith("exit 1\n")));
  EXPECT_EQ(Transcript("answer demo no X"), "X declined the draw.\n");
  EXPECT_TRUE(watch_shows("O offers a draw.\nX declined the draw.\n"));
  EXPECT_EQ(Transcript("offer demo draw O"), "X declined the draw.\n");

  EXPECT_EQ(Transcript("offer demo undo X"), "X asks to undo a move.\n");
  EXPECT_EQ(Transcript("answer demo yes O"), "X to move (1 taken back).\n");
  EXPECT_THAT(Transcript("offer demo draw X --json"), StartsWith(R"({"status":)"));
  EXPECT_EQ(Transcript("answer demo yes O"), "Drawn by agreement (1 taken back).\n");
  EXPECT_THAT(Transcript("answer demo yes O"), HasSubstr("GAME_OVER"));
  EXPECT_EQ(watch.Wait(), 0);
}

TEST_F(CliTest, ABotAnswersAnOfferAtOnce) {
  Transcript("new --id demo --bot O=easy");
  EXPECT_EQ(Transcript("offer demo draw X"), "O declined the draw.\n");
  EXPECT_THAT(Transcript("offer demo draw O"), HasSubstr("NOT_YOUR_SEAT"));
}

TEST_F(CliTest, JsonHasTheCellsThatRenjuForbids) {
  Transcript("new --id demo --game renju --opening f8,a1,g8,a3,h9,a5,h10,a7");
  EXPECT_THAT(Transcript("show demo --json"), HasSubstr(R"("forbidden":[{"row":7,"col":7}])"));
}

TEST_F(CliTest, SeatsWorkOnAnOpenServerAndABotGetsNoToken) {
  const std::vector<std::string> words =
      absl::StrSplit(Transcript("new --id demo --seats --bot X=easy"), absl::ByAnyChar(" \n"));
  ASSERT_THAT(words, testing::ElementsAre("demo", "O", "token:", testing::_, ""));
  EXPECT_THAT(Transcript("resign demo O"), HasSubstr("NOT_YOUR_SEAT"));
  EXPECT_THAT(Transcript("play demo --token " + words[3], "hint\nresign\n"),
              AllOf(HasSubstr("X won by resignation after 1 move.\n"), HasSubstr("NOT_ALLOWED")));
  EXPECT_THAT(Transcript("new --seats --bot O=easy --json"),
              MatchesRegex(R"(\{"game":.*,"seat_tokens":\["\w{32}",""\],"watch_token":""\}.)"));
}

}  // namespace
}  // namespace tictactoe::test
