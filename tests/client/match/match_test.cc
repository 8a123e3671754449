// Whole matches: their schedule and files, resuming them, and players elsewhere.

#include <google/protobuf/text_format.h>

#include <csignal>
#include <set>

#include "tests/client/match/match_fixture.h"
#include "tests/support/guarded_server.h"
#include "tests/support/pseudo_terminal.h"
#include "tictactoe/client.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(MatchTest, EachPairPlaysEachOpeningWithBothColours) {
  folder_.Write("openings", "\xEF\xBB\xBF# Two\r\n0,0, 1,-2\r\n\r\nc3d4\r\n");
  const Finished run = Run(Match({"plain", "wins"}, "--games 5 --openings @/openings --json"));
  const Words lines = absl::StrSplit(run.output, '\n', absl::SkipEmpty());
  ASSERT_EQ(lines.size(), 6) << run.errors;
  for (int game = 0; game < 5; ++game) {
    EXPECT_THAT(lines[game], HasSubstr(game % 2 ? R"(["wins","plain"])" : R"(["plain","wins"])"));
    EXPECT_THAT(lines[game], HasSubstr(game / 2 == 1 ? R"({"row":12,"col":2},{"row":11,"col":3})"
                                                     : R"({"row":7,"col":7},{"row":5,"col":8})"));
  }
  EXPECT_THAT(lines[5], StartsWith(R"({"standings":[{"player":"plain","wins":3,"draws":0,)"
                                   R"("losses":2,"elo":28,"elo_error":109,"illegal_tries":0},)"));
}

TEST_F(MatchTest, SavedGamesReplayAndNamesAreNeitherPathsNorCommands) {
  const Finished run =
      Run(Match({"wins"}, "--bot ../../$(x)=medium --bot a;b=easy --concurrency 3 --out @/games"));
  ASSERT_EQ(run.exit_status, 0) << run.errors;
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder_.path()), {}), 7);
  const std::string replayed = Transcript("replay --json @/games");
  EXPECT_EQ(Count(replayed, R"("winner":1)"), Count(run.output, " 1-0 ")) << replayed;
  EXPECT_EQ(Count(replayed, R"("winner":2)"), Count(run.output, " 0-1 "));
}

TEST_F(MatchTest, GamesOfAnyRulesAreSavedAndReplayToTheirResults) {
  const Finished run = Run(Match({},
                                 "--game connect-four --turns o-first --bot a=easy --bot b=random "
                                 "--agent c=false --out @/games"));
  ASSERT_EQ(run.exit_status, 0) << run.errors;
  const std::string replayed = Transcript("replay --json @/games");
  EXPECT_THAT(replayed, Not(HasSubstr("exit ")));
  EXPECT_EQ(Count(replayed, R"("winner":1)"), Count(run.output, " 1-0 ")) << replayed;
  EXPECT_EQ(Count(replayed, R"("winner":2)"), Count(run.output, " 0-1 "));
  EXPECT_EQ(Count(Transcript("replay @/games"), "c exited with status 1"), 4);
}

TEST_F(MatchTest, AGauntletPlaysOnlyItsPlayersPairsAndCanGrowIntoARoundRobin) {
  const std::string match = "match cup --game tictactoe --bot a=easy --bot b=easy --bot c=easy ";
  Transcript(match + "--gauntlet b");
  EXPECT_EQ(Count(Transcript("list"), "\n"), 4);
  EXPECT_EQ(Count(Transcript("list --player b"), "\n"), 4);
  EXPECT_THAT(Transcript(match + "--gauntlet a"),
              HasSubstr("games that this gauntlet doesn't have"));
  Transcript(match);
  EXPECT_EQ(Count(Transcript("list"), "\n"), 6);
}

TEST_F(MatchTest, EachBotsSeatHasASeedOfItsOwn) {
  const Words after_seeds = absl::StrSplit(
      Transcript("match cup --game tictactoe --bot a=easy --bot b=easy --games 6 --json"),
      "\"seed\":");
  std::set<std::string> seeds;
  for (size_t i = 1; i < after_seeds.size(); ++i)
    seeds.insert(after_seeds[i].substr(0, after_seeds[i].find('}')));
  EXPECT_EQ(seeds.size(), 12);
}

TEST_F(MatchTest, ListingsShowOnlyTheLabelsThatPeopleUse) {
  Transcript("match cup --game tictactoe --bot a=easy --bot b=easy --games 1 --label year=7");
  EXPECT_THAT(Transcript("list"), EndsWith("  match=cup, year=7\n"));
}

TEST_F(MatchTest, AMatchWithTooManyNamesForALabelResumes) {
  const auto match = [&](char letter) {
    std::string line = "match cup --game tictactoe --games 1";
    for (const char last : {'a', 'b', 'c', letter})
      absl::StrAppend(&line, " --bot ", std::string(63, ';'), std::string(1, last), "=easy");
    return Transcript(line);
  };
  const std::string results = match('d');
  EXPECT_THAT(results, HasSubstr("   6. "));
  EXPECT_EQ(match('d'), results);
  EXPECT_THAT(match('e'), HasSubstr("other entrants: 4 with the digest"));
}

TEST_F(MatchTest, AMatchThatRelease11BeganResumes) {
  // The first game as that release created it.
  constexpr char kGame[] = R"pb(
    game_id: "m418bdcce257c2bfc-1-1"
    players: [ "a", "b" ]
    rules { turn_order: TURN_ORDER_PLAYER_ONE_FIRST illegal_move_loses: true }
    labels { key: "match" value: "cup" }
    labels { key: "match-run" value: "4e59ff7a" }
    labels { key: "match-entrants" value: "a (easy bot), b (best bot)" }
    labels { key: "match-rules" value: "3x3, 3 in a row" }
    labels { key: "match-clock" value: "5s a move" }
    labels { key: "match-openings" value: "none" }
  )pb";
  v1::CreateGameRequest request;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(kGame, &request));
  ASSERT_TRUE(Client({.servers = {server_.address()}}).CreateGame(request).ok());
  Transcript("resign " + request.game_id() + " O");
  EXPECT_THAT(Transcript("list"), EndsWith("  match=cup\n"));

  const std::string match = "match cup --game tictactoe --bot a=easy --bot b=best";
  EXPECT_THAT(Transcript(match + " --per-move 1s"), HasSubstr("other clocks: 5s a move"));
  EXPECT_THAT(Transcript(match), StartsWith("   1. a 1-0 b  X won by resignation\n   2. b "));
  EXPECT_EQ(Count(Transcript("list"), "\n"), 2);
}

TEST_F(MatchTest, AfterAKillEveryPairingCountsOnce) {
  engines_.Write("wait", "");
  const Words match = Match({"waits"}, "--bot a=easy --bot b=easy --per-move 60s --out @/games");
  Process first(Cli(match));
  ASSERT_TRUE(AnEngineHangs());
  first.Signal(SIGKILL);
  first.Wait();
  EXPECT_TRUE(EveryEngineEnds());
  EXPECT_EQ(Count(first.output(), "\n"), 1);

  std::filesystem::remove(engines_.PathOf("wait"));
  const Finished second = Run(match);
  EXPECT_THAT(second.output, AllOf(StartsWith(first.output()), HasSubstr("   6. ")));
  EXPECT_EQ(Count(Transcript("list --label match=cup"), "\n"), 7);
  EXPECT_EQ(Count(Transcript("list --state aborted"), "the match was resumed"), 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.PathOf("games")), {}), 6);
  EXPECT_EQ(Run(match).output, second.output);
  EXPECT_EQ(Count(Transcript("list"), "\n"), 7);
}

TEST_F(MatchTest, OfTwoRunnersOneStopsAndNoResultIsFalse) {
  engines_.Write("wait", "");
  const Words match = Match({"waits", "wins"}, "--per-move 60s");
  Process first(Cli(match));
  ASSERT_TRUE(AnEngineHangs());
  Process second(Cli(match));
  ASSERT_TRUE(Eventually([&] { return Count(Transcript("list"), "\n") == 2; }));
  std::filesystem::remove(engines_.PathOf("wait"));
  EXPECT_EQ(first.Wait(), 2);
  EXPECT_THAT(first.errors(), HasSubstr("another runner"));
  EXPECT_EQ(second.Wait(), 0);
  EXPECT_EQ(Count(second.output(), "X won after 9 moves"), 2);
}

TEST_F(MatchTest, ADeletedGameIsPlayedAgainAndAMissingProgramStopsTheMatchAndLosesNothing) {
  engines_.Write("wait", "");
  const std::string program = WriteScript("engine", "exec " + StandIn("waits"));
  const Words match = Match({"wins"}, "--engine a=@/engine --per-move 60s");
  Process first(Cli(match));
  ASSERT_TRUE(AnEngineHangs());
  const std::string listed = Transcript("list");
  Transcript("delete " + listed.substr(0, listed.find(' ')));
  std::filesystem::rename(program, program + ".moved");
  std::filesystem::remove(engines_.PathOf("wait"));
  EXPECT_EQ(first.Wait(), 2);
  EXPECT_THAT(first.errors(), HasSubstr("\"a\" can't be started"));

  std::filesystem::rename(program + ".moved", program);
  const std::string results = Run(match).output;
  EXPECT_EQ(Count(results, "X won after 9 moves"), 2);
  std::filesystem::remove(program);
  EXPECT_EQ(Run(match).output, results);
}

TEST_F(MatchTest, ATerminalHasABarUnderTheResultsUntilTheTable) {
  PseudoTerminal terminal(Cli(Match({"hangs"}, "--bot a=easy --bot b=easy --per-move 60s")));
  EXPECT_TRUE(terminal.Shows("1 of 6"));
  PseudoTerminal quick(Cli({"match", "quick", "--game=tictactoe", "--bot=a=best", "--bot=b=best"}));
  EXPECT_EQ(quick.Finish(), R"(   1. a 1/2-1/2 b  Drawn after 9 moves
   2. b 1/2-1/2 a  Drawn after 9 moves

  Points    Won  Drawn   Lost    Elo    +/-  Player
     1.0      0      2      0      0    281  a
     1.0      0      2      0      0    281  b
)");
}

TEST_F(MatchTest, TheSameNameWithOtherSettingsIsRefusedWithWhatDiffers) {
  const std::string match = "match cup --game tictactoe --bot a=easy ";
  Transcript(match + "--bot b=easy --games 3");
  const std::pair<std::string, std::string> cases[] = {
      {"--bot c=easy", "other entrants: a (easy bot), b (easy bot). This command gives a (easy"},
      {"--bot b=best", "b (best bot)"},
      {"--bot b=easy --size 4", "other rules: 3x3, 3 in a row. This command gives 4x4"},
      {"--bot b=easy --per-move 1s", "other clocks: 5s a move"},
      {"--bot b=easy --opening b2", "other openings: none"},
      {"--bot b=easy --illegal-tries 2",
       "other options: none. This command gives --illegal-tries 2"},
      {"--bot b=easy --gauntlet a --sprt 0,2.5", "This command gives --sprt 0,2.5"},
      {"--bot b=easy", "more than 2 games"}};
  for (const auto& [options, complaint] : cases)
    EXPECT_THAT(Transcript(match + options), AllOf(HasSubstr(complaint), EndsWith("exit 2\n")));
  EXPECT_EQ(Count(Transcript("list"), "\n"), 3);
  EXPECT_THAT(Transcript(match + "--bot b=easy --games 4"), HasSubstr("   4. b "));
}

TEST_F(MatchTest, BadSettingsAreRefusedWithTheCause) {
  folder_.Write("openings", "h8\nh8h8\n");
  folder_.Write("won", "h8\na1b1a2b2a3b3a4b4a5\n");
  const std::pair<std::string, std::string> cases[] = {
      {"", "two entrants or more"},
      {"--remote a", "two entrants are named \"a\""},
      {"--engine b='open", "--engine"},
      {"--remote b=c", "--remote"},
      {"--bot b=easy --games 4 --openings @/won", "opening 2 can't be played: INVALID_RULES"},
      {"--bot b=easy --turns free", "x-first or o-first"},
      {"--bot b=easy --label match=x", "the match's own"},
      {"--bot b=easy --gauntlet c", "\"c\", who is no entrant"},
      {"--bot b=easy --sprt 0,10", "--sprt needs --gauntlet"},
      {"--bot b=easy --bot c=easy --gauntlet a --sprt 0,10", "and one opponent"},
      {"--bot b=easy --gauntlet a --sprt 10,0", "ELO1 is the greater"},
      {"--bot b=easy --gauntlet a --sprt 0,nan", "--sprt can't be"},
      {"--bot b=easy --illegal-tries -1", "--illegal-tries can't be"},
      {"--bot b=easy --dir b=.", "--dir can't be"},
      {"--bot b=easy --logs @/won/logs", "@/won/logs: Not a directory"},
      {"--agent b=cat --size 101", "up to 10,000 cells"},
      {"--agent b=no-such-program", "\"b\" can't be started: No such file: no-such-program"},
      {"--agent b=@/won", "Not executable: @/won"},
      {"--python b=missing.py", "\"b\" can't be started: No such file: missing.py"},
      {"--python homework/", "there is no file or folder homework/"},
      {"--python @", "there is no .py file directly in it"},
      {"--bot b=easy --openings BOOK", "BOOK: "},
      {"--bot b=easy --openings @/openings", "@/openings:2: this opening has a cell twice"}};
  for (const auto& [options, complaint] : cases) {
    EXPECT_THAT(Transcript("match cup --bot a=easy " + options),
                AllOf(HasSubstr(complaint), EndsWith("exit 2\n")));
  }
  EXPECT_EQ(Transcript("list"), "");
}

TEST_F(MatchTest, RemotePlayersNeedOnlyTheirKeysAndResignWhenTheirEnginesFail) {
  const GuardedServer guarded;
  const auto as = [&](const std::string& key, Words words) {
    words.insert(words.end(), {"--server", guarded.process.address(), "--token", key});
    return Cli(words);
  };
  Process ada(as(kKeyOfAda, {"autoplay", "--player", "ada", "--engine", StandIn("wins")}));
  Process bob(as(kKeyOfBob, {"autoplay", "--player", "bob", "--engine", StandIn("exits")}));
  const Finished run =
      RunToEnd(as(kApiKey, Match({"plain"}, "--remote ada --remote bob --per-move 60s")));
  EXPECT_THAT(run.output, AllOf(HasSubstr("ada 1-0 plain  X won after 9 moves"),
                                HasSubstr("plain 1-0 ada  X won after 9 moves"),
                                HasSubstr("bob 0-1 ada  O won by resignation")));
  EXPECT_TRUE(Eventually([&] { return Count(ada.output(), "\n") == 4; })) << ada.output();
  EXPECT_THAT(bob.errors(), HasSubstr("resigned, as the program exited with status 3"));

  EXPECT_THAT(RunToEnd(as(kKeyOfCy, {"autoplay", "--player=cy", "--level=best"})).errors,
              HasSubstr("needs an admin's key"));
  EXPECT_THAT(RunToEnd(as(kKeyOfCy, {"autoplay", "--player=cy", "--engine=false"})).errors,
              HasSubstr("exited with status 1"));
  const Finished impostor =
      RunToEnd(as(kKeyOfCy, {"autoplay", "--player", "ada", "--engine", StandIn("wins")}));
  EXPECT_NE(impostor.exit_status, 0);
  EXPECT_THAT(impostor.errors, HasSubstr("NOT_ALLOWED"));
}

TEST_F(MatchTest, AnAbsentPlayerLosesOnTheServersClock) {
  EXPECT_THAT(Transcript("match cup --remote a --bot b=easy --games 1 --per-move 0.1s "
                         "--start-delay 0.1s"),
              StartsWith("   1. a 0-1 b  O won on time"));
}

TEST_F(MatchTest, ABotHasASeatAndNeverLosesOnTime) {
  // Each game's clock is too short for any search, so whoever is timed loses.
  const std::string results = Transcript(
      "match cup --remote ada --bot house=best --games 32 --concurrency 32 --per-move 0.001s "
      "--start-delay 0s");
  EXPECT_EQ(Count(results, "ada 0-1 house  O won on time"), 16) << results;
  EXPECT_EQ(Count(results, "house 1-0 ada  X won on time after 1 move"), 16);
  EXPECT_EQ(Count(Transcript("list"), " is a bot (best)"), 32);
}

TEST_F(MatchTest, OnABoardTooLargeForTwoSeatsTheRunnerMovesOneBot) {
  EXPECT_EQ(
      Count(Transcript("match cup --bot a=easy --bot b=random --size 101 --win 2"), " won after "),
      2);
  const std::string games = Transcript("list");
  EXPECT_EQ(Count(games, "X is a bot"), 2);
  EXPECT_EQ(Count(games, "O is a bot"), 0);
}

TEST_F(MatchTest, AutoplayGoesOnPastGamesWhoseSeatIsNotItsOwn) {
  Transcript("new --id taken --x bob --o ada --bot O=easy");
  Transcript("new --id guarded --x ada --o bob --seats");
  Process ada(Cli({"autoplay", "--player", "ada", "--level", "random"}));
  ASSERT_TRUE(Eventually([&] { return Count(ada.errors(), "\n") == 2; })) << ada.errors();
  EXPECT_THAT(ada.errors(), AllOf(HasSubstr("Game taken: left alone, as a bot has that seat"),
                                  HasSubstr("Game guarded: the game was deleted, or this key")));
  Transcript("new --x ada --o house --bot O=best");
  EXPECT_TRUE(Eventually([&] { return Count(ada.output(), " house  ") == 1; })) << ada.errors();
}

TEST_F(MatchTest, ARestartOfTheServerEndsNoGameOnTime) {
  ServerProcess server({"--store=sqlite:" + folder_.PathOf("games.db")});
  const auto on_server = [&](Words words) {
    words.insert(words.end(), {"--server", server.address()});
    return Cli(words);
  };
  engines_.Write("wait", "");
  Process remote(on_server({"autoplay", "--player", "ada", "--engine", StandIn("waits")}));
  Process match(
      on_server(Match({"plain"}, "--remote ada --games 4 --concurrency 4 --start-delay 0s")));
  ASSERT_TRUE(AnEngineHangs());
  ASSERT_EQ(server.Stop(SIGTERM), 0);
  std::filesystem::remove(engines_.PathOf("wait"));
  std::this_thread::sleep_for(std::chrono::seconds(6));  // A move may take 5 s.
  server.Start();
  EXPECT_EQ(match.Wait(), 0) << match.errors();
  EXPECT_EQ(Count(match.output(), " won after "), 4) << match.output();
}

TEST_F(MatchTest, AutoplayStartsEveryTimedGameAtOnce) {
  engines_.Write("wait", "");
  Process ada(Cli({"autoplay", "--player", "ada", "--engine", StandIn("waits")}));
  Process runner(
      Cli(Match({}, "--remote ada --bot b=easy --games 64 --concurrency 64 --per-move 600s")));
  // No game can end yet. The one more engine is the one that autoplay tries as it starts.
  ASSERT_TRUE(Eventually([&] { return Sent().size() == 65; })) << Sent().size();
  std::filesystem::remove(engines_.PathOf("wait"));
  EXPECT_EQ(runner.Wait(), 0);
  EXPECT_EQ(Count(runner.output(), " won after "), 64);
}

TEST_F(MatchTest, AutoplayGetsThroughMoreUntimedGamesThanItPlaysAtOnce) {
  for (int game = 0; game < 34; ++game) Transcript("new --size 1 --x ada --o bob");
  Process ada(Cli({"autoplay", "--player", "ada", "--level", "easy"}));
  EXPECT_TRUE(Eventually([&] { return Count(ada.output(), "\n") == 34; })) << ada.errors();
}

TEST_F(MatchTest, AutoplayLeavesAloneTheGamesThatItsEngineCannotPlay) {
  Transcript("new --id drops --game connect-four --x ada --o bob");
  Transcript("new --id oblong --size 9x12 --win 5 --x ada --o bob");
  Process ada(Cli({"autoplay", "--player", "ada", "--engine", StandIn("plain")}));
  ASSERT_TRUE(Eventually([&] { return Count(ada.errors(), "\n") == 2; }));
  EXPECT_THAT(ada.errors(),
              AllOf(HasSubstr("Game drops: left alone, as the program can play only five in a row"),
                    HasSubstr("Game oblong: left alone, as the program doesn't know RECTSTART")));
  EXPECT_EQ(Count(Transcript("list --json"), "GAME_STATE_IN_PROGRESS"), 2);
}

TEST_F(MatchTest, AutoplayFollowsTakeBacks) {
  Transcript("new --id g --game gomoku --x human --o ada");
  Process ada(Cli({"autoplay", "--player", "ada", "--engine", StandIn("plain")}));
  const auto reaches = [&](int moves) {
    return Eventually([&] {
      return Count(Transcript("show g --json"), absl::StrCat("\"move_count\":", moves, ",")) > 0;
    });
  };
  Transcript("move g 0 0");
  ASSERT_TRUE(reaches(2));
  Transcript("undo g 2");
  Transcript("move g 7 7");
  ASSERT_TRUE(reaches(6));
  EXPECT_THAT(Transcript("show g --json"), HasSubstr(R"(["O..............","...............",)"));
}

}  // namespace
}  // namespace tictactoe::test
