// How a match treats engines, well-behaved or not.

#include <sys/wait.h>

#include <csignal>

#include "tests/client/match/match_fixture.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

TEST_F(MatchTest, AnEngineThatFailsLosesWithANoteAndTheMatchGoesOn) {
  const std::map<std::string, std::string> notes = {
      {"crashes", R"(forfeit: crashes crashed with signal 9; it last said "out of \x1b[2Jmemory")"},
      {"throws", R"(throws exited with status 1; it last said "NullPointerException in search")"},
      // Its child still holds the pipes.
      {"abandons", "forfeit: abandons exited with status 4"},
      {"exits", "forfeit: exits exited with status 3"},
      {"floods", "forfeit: floods flooded its output"},
      {"repeats", "illegal move after 2 moves: CELL_OCCUPIED"},
      {"strays", "illegal move: CELL_OFF_BOARD"}};
  for (const auto& [habit, note] : notes) {
    Words match = Match({habit, "wins"}, "--per-move 60s");
    match[1] = habit;
    const Finished run = Run(match);
    EXPECT_THAT(run.output, AllOf(HasSubstr(note), HasSubstr("2. wins 1-0 " + habit)));
    EXPECT_EQ(run.exit_status, 0) << run.errors;
  }
  EXPECT_TRUE(EveryEngineEnds());
}

TEST_F(MatchTest, AnEngineThatGivesNoMoveInTimeLoses) {
  EXPECT_THAT(
      Run(Match({"hangs", "babbles"}, "--per-move 3s --concurrency 2")).output,
      AllOf(HasSubstr("forfeit: hangs gave no answer in time (3s)\n"),
            HasSubstr(R"(babbles gave no answer in time (3s); it last said "seven,seven")")));
  EXPECT_TRUE(EveryEngineEnds());
}

TEST_F(MatchTest, BannersStrayBytesAndAnyLineEndAreSkipped) {
  EXPECT_THAT(Run(Match({"chatty", "wins"}, "--games 1")).output,
              StartsWith("   1. chatty 1-0 wins  X won after 9 moves\n"));
}

TEST_F(MatchTest, AnEngineMaySuggestItsMovesPrintAnyErrorsOrSayOkInLowerCase) {
  for (const std::string habit : {"suggests", "grumbles", "floods-errors"}) {
    Words match = Match({habit, "wins"}, "--games 1 --per-move 60s");
    match[1] = habit;
    EXPECT_THAT(Run(match).output,
                StartsWith("   1. " + habit + " 1-0 wins  X won after 9 moves\n"));
  }
  EXPECT_THAT(Sent(), Contains(Pair(testing::_, HasSubstr("BEGIN\r\nPLAY 0,0\r\n"))));
}

TEST_F(MatchTest, AnEngineRunsInItsFolderAndHasTimeToSaveAfterEnd) {
  std::filesystem::create_directory(folder_.PathOf("own"));
  WriteScript("own/engine", "exec " + StandIn("learns"));
  EXPECT_EQ(Run(Match({"wins"}, "--engine a=./engine --dir a=@/own")).exit_status, 0);
  EXPECT_TRUE(std::filesystem::exists(folder_.PathOf("own/learnt")));
}

TEST_F(MatchTest, TheLogHasBothSidesOfTheTalkAndAWholeTrace) {
  Run(Match({"throws", "wins"}, "--games 1 --logs @/logs"));
  EXPECT_EQ(Logs("").size(), 2);
  const std::string log = Logs("throws-").at(0);
  EXPECT_THAT(log, testing::ContainsRegex("^[0-9:]{8}\\.[0-9]{3} > START 15\n[0-9:.]+ < OK\n"));
  EXPECT_THAT(log,
              AllOf(HasSubstr(" ! NullPointerException"), HasSubstr(" # exited with status 1")));
  EXPECT_EQ(Count(log, " !     at search(Search.java:7)\n"), 500);
}

TEST_F(MatchTest, TheMarginLetsAnOverrunPass) {
  const std::string clock = "--games 1 --per-move 1ms --margin ";
  Words match = Match({"dawdles", "wins"}, clock + "60s");
  EXPECT_THAT(Run(match).output, HasSubstr("X won after 9 moves"));
  match = Match({"dawdles", "wins"}, clock + "0s");
  match[1] = "strict";
  EXPECT_THAT(Run(match).output, HasSubstr("dawdles gave no answer in time (1ms)"));
}

TEST_F(MatchTest, TheTimeForWhichTheRunnerIsStoppedIsNoEngines) {
  engines_.Write("wait", "");
  Process runner(Cli(Match({"waits", "wins"}, "--games 1 --total 3s --margin 0s")));
  ASSERT_TRUE(AnEngineHangs());
  runner.Signal(SIGSTOP);
  std::filesystem::remove(engines_.PathOf("wait"));
  std::this_thread::sleep_for(std::chrono::seconds(4));
  runner.Signal(SIGCONT);
  runner.Wait();
  EXPECT_THAT(runner.output(), HasSubstr("X won after 9 moves"));
}

// As in a shell with job control. The kernel would drop a Ctrl-Z for a group with no parent.
Command AsJob(Command command) {
  command.arguments.insert(
      command.arguments.begin(),
      {"/usr/bin/python3", "-c",
       "import os, sys; os.setpgid(0, 0); os.execv(sys.argv[1], sys.argv[1:])"});
  return command;
}

TEST_F(MatchTest, CtrlZWhileAProgramStartsHoldsNothingUp) {
  // These games are little else than the starting of programs.
  Process runner(AsJob(Cli(Match({}, "--games 100000 --agent a=false --agent b=false"))));
  for (int time = 0; time < 200; ++time) {
    const size_t printed = runner.output().size();
    ASSERT_TRUE(Eventually([&] { return runner.output().size() > printed; })) << time;
    killpg(runner.pid(), SIGTSTP);
    ASSERT_EQ(waitpid(runner.pid(), nullptr, WUNTRACED), runner.pid());
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    killpg(runner.pid(), SIGCONT);
  }
}

TEST_F(MatchTest, CtrlZSuspendsTheEnginesToo) {
  engines_.Write("wait", "");
  Process runner(AsJob(Cli(Match({"waits", "wins"}, "--games 1 --total 60s"))));
  ASSERT_TRUE(AnEngineHangs());
  const auto stopped_become = [&](int count) {
    return Eventually([&] {
      int stopped = IsStopped(runner.pid()) ? 1 : 0;
      for (const auto& engine : Sent()) stopped += IsStopped(std::stoi(engine.first)) ? 1 : 0;
      return stopped == count;
    });
  };
  for (int time = 0; time < 2; ++time) {
    killpg(runner.pid(), SIGTSTP);
    ASSERT_TRUE(stopped_become(3));
    killpg(runner.pid(), SIGCONT);
    ASSERT_TRUE(stopped_become(0));
  }
  // However soon the match is resumed, nothing may stay behind.
  for (int pause = 0; pause < 200; ++pause) {
    killpg(runner.pid(), SIGTSTP);
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(pause);
    while (std::chrono::steady_clock::now() < end) {
    }
    killpg(runner.pid(), SIGCONT);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ASSERT_TRUE(stopped_become(0)) << pause;
  }
  std::filesystem::remove(engines_.PathOf("wait"));
  runner.Wait();
  EXPECT_THAT(runner.output(), HasSubstr("X won after 9 moves"));
}

TEST_F(MatchTest, AnEnginesMovesAddUpToItsTotal) {
  EXPECT_THAT(Run(Match({"dawdles"}, "--bot z=easy --games 1 --total 1s --margin 0s")).output,
              HasSubstr("dawdles gave no answer in time"));
}

TEST_F(MatchTest, AnEngineCanFindNoneOfTheRefereesSecrets) {
  Command command = Cli(Match({"snoops", "wins"}, "--games 1 --token hunter2"));
  command.arguments.back() += " --token=hunter2";
  command.environment.insert(command.environment.end(),
                             {"TICTACTOE_TOKEN=hunter2", "TICTACTOE_STORE=hunter2",
                              "TICTACTOE_SERVER_KEY=hunter2", "PGPASSWORD=hunter2", "MY_KEY=mine"});
  // With its capabilities, root may read any process.
  if (geteuid() == 0)
    command.arguments.insert(command.arguments.begin(), {"setpriv", "--bounding-set=-all"});
  const Finished run = RunToEnd(command);
  ASSERT_EQ(run.exit_status, 0) << run.errors;
  const std::string seen = ReadFile(engines_.PathOf("seen"));
  EXPECT_TRUE(absl::StrContains(seen, "'TICTACTOE_SERVER': '" + server_.address()));
  EXPECT_TRUE(absl::StrContains(seen, "'MY_KEY': 'mine'"));
  EXPECT_TRUE(absl::StrContains(seen, "--games"));
  EXPECT_FALSE(absl::StrContains(seen, "hunter2"));
}

TEST_F(MatchTest, AMistypedCommandIsQuotedWithoutItsToken) {
  EXPECT_THAT(Run({"match", "cup", "--engine", "a='prog --token hunter2"}).errors,
              AllOf(HasSubstr("a='prog ..."), testing::Not(HasSubstr("hunter2"))));
}

TEST_F(MatchTest, StartingCostsAnEngineNoTime) {
  EXPECT_THAT(
      Run(Match({"starts-slowly"}, "--bot b=easy --games 1 --per-move 3s --margin 0s")).output,
      AllOf(HasSubstr(" won after "), testing::Not(HasSubstr("forfeit"))));
}

TEST_F(MatchTest, TheServerJudgesAnEngineThatIgnoresTheRule) {
  EXPECT_THAT(Run(Match({"makes-six", "scatters"}, "--games 1 --renju")).output,
              HasSubstr("O won by X's illegal move after 10 moves: FORBIDDEN_MOVE"));
}

TEST_F(MatchTest, AnEngineIsToldTheRulesAfterStartAndTheStonesInOrderAsItsOwnOrNot) {
  folder_.Write("openings", "h8i9c3\n");
  Run(Match({"wins", "plain"}, "--games 1 --exact --per-move 9s --openings @/openings"));
  const std::string info = "INFO timeout_turn 9000\r\nINFO time_left 2147483647\r\n";
  const std::string start =
      "START 15\r\nINFO rule 1\r\nINFO max_memory 367001600\r\nINFO timeout_match 0\r\n" + info;
  const std::string board = "BOARD\r\n7,7,2\r\n8,6,1\r\n2,12,2\r\nDONE\r\n";
  EXPECT_THAT(Sent(),
              Contains(Pair(testing::_, AllOf(StartsWith(start + board + info + "TURN 0,0\r\n"),
                                              testing::EndsWith("\r\nEND\r\n")))));
}

TEST_F(MatchTest, AnEngineThatCannotPlayStopsTheMatchBeforeAnyGame) {
  const std::pair<Words, std::string> cases[] = {
      {Match({"wins", "refuses"}), R"(START 15, and refused; it last said "ERROR size too large")"},
      {Match({"wins"}, "--engine a=./missing"), "\"a\" can't be started: No such file"},
      {Match({"wins"}, "--engine a=sh --dir a=nowhere"), "there is no folder nowhere"},
      {Match({"starts-slowly"}, "--bot b=easy --startup 1s"),
       "no answer in time (--startup is 1s)"},
      {Match({"wins"}, "--engine a=false"), "exited with status 1"},
      {Match({"wins"}, "--bot b=easy --size 9x12"), "doesn't know RECTSTART 12,9"},
      {Match({"wins"}, "--bot b=easy --game connect-four"), "only five in a row"}};
  for (const auto& [match, complaint] : cases) {
    const Finished run = Run(match);
    EXPECT_THAT(run.errors, HasSubstr(complaint));
    EXPECT_EQ(run.exit_status, 2);
  }
  EXPECT_EQ(Transcript("list"), "");
}

TEST_F(MatchTest, NoEngineOutlivesTheRunnersEnd) {
  EXPECT_EQ(Run(Match({"lingers", "wins"})).exit_status, 0);
  EXPECT_TRUE(EveryEngineEnds());
}

TEST_F(MatchTest, NeitherAnEngineNorItsDaemonOutlivesASignal) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    Process runner(Cli(Match({"forks", "lingers"}, "--per-move 60s")));
    ASSERT_TRUE(AnEngineHangs());
    runner.Signal(signal);
    EXPECT_EQ(runner.Wait(), 128 + signal);
    EXPECT_TRUE(EveryEngineEnds());
    std::filesystem::remove(engines_.PathOf("hanging"));
  }
}

TEST_F(MatchTest, TheBotAnswersAManager) {
  EXPECT_EQ(
      Transcript("engine",
                 "BEGIN\r\nSTART 0\r\nstart 15\r\nINFO rule 1\r\nBOARD\r\n1,2,1\r\n0,2,2\r\n"
                 "2,2,1\r\n9,9,2\r\n3,2,1\r\n9,11,2\r\n4,2,1\r\n11,9,2\r\nDONE\r\n"
                 "RESTART\r\nTURN 15,0\r\nTURN x\r\nPONDER\r\nEND\r\nBEGIN\r\n"),
      "ERROR START must come first\nERROR the size must be a whole number above 0\nOK\n5,2\n"
      "OK\nERROR CELL_OFF_BOARD: col 15 is outside 0..14\nERROR \"x\" is not a cell such as 7,7\n"
      "UNKNOWN \"PONDER\"\n");
  EXPECT_EQ(Transcript("list"), "");
}

TEST_F(MatchTest, TheBotTakesABoardInAnOrderThatCouldNotBePlayed) {
  const auto answer = [&](int rule, const Words& own, const Words& theirs) {
    std::string input = absl::StrCat("START 15\nINFO rule ", rule, "\nBOARD\n");
    for (const std::string& stone : own) input += stone + ",1\n";
    for (const std::string& stone : theirs) input += stone + ",2\n";
    return Transcript("engine --level easy", input + "DONE\n");
  };
  const auto is_move = testing::MatchesRegex("OK\n[0-9]+,[0-9]+\n");
  const Words apart = {"0,0", "0,2", "0,4", "0,12", "0,14", "14,0"};
  EXPECT_THAT(answer(1, apart, {"3,7", "4,7", "5,7", "6,7", "7,7", "8,7"}), is_move);
  EXPECT_THAT(answer(1, {"4,7", "5,7", "6,7", "7,7", "3,7", "8,7"}, apart), is_move);
  EXPECT_THAT(answer(1, apart, {"3,7", "4,7", "5,7", "6,7", "7,7", "9,9"}), HasSubstr("GAME_OVER"));
  // Last, 7,7 would make two threes at once.
  EXPECT_THAT(answer(4, {"7,5", "7,6", "5,7", "6,7", "7,7", "12,12"}, apart), is_move);
  EXPECT_THAT(answer(4, {"3,7", "4,7", "5,7", "6,7", "7,7", "8,7"}, apart), HasSubstr("ERROR"));
}

TEST_F(MatchTest, TheBotAsAnEnginePlaysAMatch) {
  Words match = Match({"plain"}, "--renju --per-move 60s --engine");
  match.insert(match.end() - 2, "us='" + BuiltProgram("tictactoe") + "' engine --level medium");
  EXPECT_THAT(Run(match).output, AllOf(HasSubstr("us 1-0 plain"), HasSubstr("plain 0-1 us")));
}

}  // namespace
}  // namespace tictactoe::test
