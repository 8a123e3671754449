// Python files as entrants, written as students write them.

#include "tests/client/match/match_fixture.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PythonTest : public MatchTest {
 protected:
  using Files = std::map<std::string, std::string>;

  // Each file plays X against zed, who fills the board from the right.
  std::string Class(const Files& files, const std::string& options = "--game connect-four") const {
    std::filesystem::create_directory(folder_.PathOf("homework"));
    folder_.Write("homework/zed.py", "def move(board, player, turn): return turn['legal'][-1]");
    for (const auto& [name, text] : files) folder_.Write("homework/" + name, text);
    const Finished run = RunToEnd(WithDebiansPython(
        Match({}, "--python @/homework --gauntlet zed --games 1 --logs @/logs " + options)));
    EXPECT_EQ(run.exit_status, 0) << run.errors;
    return run.output;
  }

  // That one has NumPy.
  Command WithDebiansPython(const Words& words) const {
    Command command = Cli(words);
    command.environment.push_back("PATH=/usr/bin");
    return command;
  }
};

TEST_F(PythonTest, AFileMayPrintForkReturnNumPyOrHaveTheNameOfAStandardModule) {
  const Files files = {
      {"random.py", "import random, json\ndef move(b, p): return random.choice([json.loads('0')])"},
      {"json.py", "import numpy\ndef move(b, p): return numpy.argmin(numpy.array(b)[0])"},
      {"deep.py", "def move(b, p, depth=4): return depth - 4"},
      {std::string(61, 'a') + "\xE2\x82\xAC\xE2\x82\xAC.py",
       "def move(b, p, turn=None): return turn['legal'][0]"},
      {"signal.py", "def move(b, p): return 0.0\nif __name__ == '__main__': input()"},
      {"a pair.py",
       "\xEF\xBB\xBF# \xC3\xA9\r\ndef move(b, p):\r\n  return [r[0] for r in b].count(0) - 1, 0"},
      {"prints.py",
       "import os, sys\nprint('{\"col\": 9}')\ndef move(b, p):\n  os.system('echo {}')\n"
       "  print('\\x1b[2J' * 99999, sys.stdin.read(), end='')\n  sys.stdout = None\n  return 0"},
      {"forks.py", "import os\ndef move(b, p):\n  if os.fork(): return os.wait()[1]\n  return 9"},
      {"pool.py",
       "import multiprocessing\ndef zero(_): return 0\ndef move(b, p):\n"
       "  with multiprocessing.Pool(2) as pool: return pool.map(zero, [1])[0]"},
      {"reads.py",
       "from parts import shared\ncolumn = int(open('parts/column').read())\n"
       "def move(b, p): return column + shared.ZERO"}};
  std::filesystem::create_directories(folder_.PathOf("homework/parts"));
  folder_.Write("homework/parts/shared.py", "ZERO = 0");
  folder_.Write("homework/parts/column", "0");
  folder_.Write("homework/__init__.py", "");
  folder_.Write("homework/._hidden.py", "\x05\x16");
  const std::string results = Class(files, "--game connect-four --per-move 60s");
  EXPECT_EQ(Count(results, " 1-0 zed  X won after 7 moves\n"), files.size()) << results;
  EXPECT_EQ(Logs("").size(), 2 * files.size());
  EXPECT_THAT(Logs("prints-").at(0),
              AllOf(HasSubstr(" ! {\"col\": 9}\n"), HasSubstr(" ! {}\n"), Not(HasSubstr("\x1b"))));
  EXPECT_FALSE(std::filesystem::exists(folder_.PathOf("homework/parts/__pycache__")));
}

TEST_F(PythonTest, TheNoteSaysWhatWentWrongAndOnWhichLine) {
  const std::array<std::string, 3> cases[] = {
      {"raises", "def f():\n  return {}['\\x1b\\ud800']\ndef move(b, p): return f()",
       "failed on line 2 of raises.py: KeyError"},
      {"shouts", "def move(b, p): raise ValueError('\\x1b\\ud800' + '\xC3\xA9' * 999)",
       "failed on line 1 of shouts.py: ValueError: \\x1b?\xC3\xA9"},
      {"syntax", "x = 1\ndef move(b, p)", "failed on line 2 of syntax.py: SyntaxError"},
      {"imports", "import nothing", "failed on line 1 of imports.py: ModuleNotFoundError"},
      {"asks", "def move(b, p):\n  return input()", "failed on line 2 of asks.py: EOFError"},
      {"recurses", "def move(b, p):\n  return move(b, p)",
       "failed on line 2 of recurses.py: Recur"},
      {"quits", "import sys\nsys.exit(0)", "exited on line 2 of quits.py"},
      {"dies", "import os\ndef move(b, p): os._exit(7)", "exited with status 7"},
      {"empty", "", "defines no function named move"},
      {"none", "def move(b, p):\n  if p == 2:\n    return 0",
       "returned None on line 2 of none.py, which is not a column"},
      {"text", "def move(b, p):\n  return '30'", "returned '30' on line 2 of text.py"},
      {"half", "def move(b, p):\n  return 7 / 2", "returned 3.5 on line 2 of half.py"},
      {"truth", "def move(b, p):\n  return True", "returned True on line 2 of truth.py"},
      {"typo", "def mve(b, p):\n  return b[0].index(0)",
       "failed on line 2 of typo.py (run as a Kaggle"},
      {"noted", "e = OSError('full')\ne.add_note('see')\nraise e",
       "failed on line 3 of noted.py: OSError: full"}};
  Files files;
  for (const auto& [name, text, note] : cases) files[name + ".py"] = text;
  const std::string results = Class(files, "--game connect-four --per-move 60s");
  for (const auto& [name, text, note] : cases)
    EXPECT_THAT(results,
                HasSubstr(absl::StrCat(name, " 0-1 zed  O won by forfeit: ", name, " ", note)));
  EXPECT_THAT(Logs("raises-").at(0), AllOf(HasSubstr("raises.py\", line 3, in move"),
                                           HasSubstr("raises.py\", line 2, in f")));
}

TEST_F(PythonTest, AFileThatCannotLoadLosesBeforeItsOpponentCanFail) {
  EXPECT_THAT(Class({{"raises.py", "def move(b, p): 1 / 0"}, {"zed.py", "import nothing"}}),
              HasSubstr("raises 1-0 zed  X won by forfeit: zed failed on line 1"));
}

TEST_F(PythonTest, ALoopIsStoppedAndItsLineNamed) {
  EXPECT_THAT(Class({{"loops.py", "def move(b, p):\n  while True: pass"},
                     {"prints.py", "def move(b, p):\n  while True: print('x' * 9999)"},
                     {"sleeps.py", "import time\n\ntime.sleep(1000)"}},
                    "--game connect-four --per-move 1s --startup 5s --concurrency 2"),
              AllOf(HasSubstr("loops gave no answer in time (1s) on line 2 of loops.py"),
                    HasSubstr("prints gave no answer in time (1s) on line 2 of prints.py"),
                    HasSubstr("sleeps gave no answer in time (--startup is 5s) on line 3")));
}

TEST_F(PythonTest, TheTraceSurvivesALogThatIsFull) {
  Class({{"talks.py",
          "def move(b, p, turn):\n  print(('x' * 999 + '\\n') * 14000)\n"
          "  return 0 if len(turn['moves']) < 6 else 1 / 0"}},
        "--game connect-four --per-move 60s");
  const std::string log = Logs("talks-").at(0);
  EXPECT_LT(log.size(), 33 << 20);
  EXPECT_THAT(log.substr(log.size() - 10'000), HasSubstr("talks.py\", line 3, in move"));
}

TEST_F(PythonTest, LoadingIsNotChargedToItsClock) {
  EXPECT_THAT(Class({{"slow.py", "import time\ntime.sleep(4)\ndef move(b, p): return 0"}},
                    "--game connect-four --total 3s --margin 0s --startup 60s"),
              HasSubstr("X won after 7 moves"));
}

TEST_F(PythonTest, WhatAFunctionLeavesRunningStopsOutOfTurnAndDiesWithTheGame) {
  const std::string starts =
      "import subprocess\nchild = subprocess.Popen(['sleep', '1000'])\n"
      "open('child', 'w').write(str(child.pid))\ndef move(b, p): return 0";
  const std::string waits_for_stop =
      "def move(b, p):\n  while '(stopped)' not in "
      "open(f\"/proc/{open('child').read()}/status\").read():"
      " pass\n  return 6";
  EXPECT_THAT(Class({{"starts.py", starts}, {"zed.py", waits_for_stop}},
                    "--game connect-four --per-move 60s"),
              HasSubstr("X won after 7 moves"));
  EXPECT_FALSE(std::filesystem::exists("/proc/" + ReadFile(folder_.PathOf("homework/child"))));
}

TEST_F(PythonTest, AKaggleAgentIsTheLastCallableAndGetsTheArgumentsThatItTakes) {
  const std::string both = R"(
def helper(): return 9
for move in range(3): pass
def agent(obs, config):
    assert (config.rows, config["columns"], config.inarow) == (6, 7, 4)
    assert 0 < config.actTimeout == config.timeout <= 60 / 18 and obs.remainingOverageTime > 30
    assert obs.mark == obs["mark"] == 1 and obs.step == 42 - obs.board.count(0)
    assert obs.step == 0 or obs.board[35:] == [1, 0, 0, 0, 0, 0, 2]
    return 0
)";
  const std::string results = Class(
      {{"both.py", both},
       {"one.py", "act = lambda obs: obs.get('board').index(0)"},
       {"object.py", "class Agent:\n  def __call__(self, obs, config): return 0\nagent = Agent()"}},
      "--game connect-four --total 60s");
  EXPECT_EQ(Count(results, "X won after 7 moves"), 3) << results;
}

TEST_F(PythonTest, WithoutGravityAMoveIsAPair) {
  EXPECT_THAT(Class({{"pair.py", "def move(board, player): return 0, board[0].count(player)"},
                     {"column.py", "def move(board, player): return 0"},
                     {"kaggle.py", "def agent(obs, config): return 0"}},
                    "--game tictactoe"),
              AllOf(HasSubstr("pair 1-0 zed  X won after 5 moves"),
                    HasSubstr("returned 0 on line 1 of column.py, which is not a (row, col) pair"),
                    HasSubstr("kaggle has no function named move")));
}

TEST_F(PythonTest, AutoplayPlaysAFileAndFirstChecksThatItLoads) {
  const auto autoplay = [&](const std::string& text) {
    return WithDebiansPython({"autoplay", "--player=ada", "--python", folder_.Write("ada.py", text),
                              "--illegal-tries=1", "--logs", folder_.PathOf("logs")});
  };
  const Finished broken = RunToEnd(autoplay("import nothing"));
  EXPECT_THAT(broken.errors, HasSubstr("ada failed on line 1 of ada.py"));
  EXPECT_EQ(broken.exit_status, 2);

  Transcript("new --id plain --x ada --o bob");
  Transcript("new --id drops --game connect-four --x ada --o house --bot O=easy");
  Process ada(autoplay("def agent(obs, config): return 7"));
  ASSERT_TRUE(Eventually([&] { return Count(ada.errors() + ada.output(), "\n") == 3; }));
  EXPECT_THAT(ada.errors(),
              AllOf(HasSubstr("Game plain: left alone"),
                    HasSubstr("Game drops: resigned, as the program made an illegal")));
  EXPECT_EQ(Count(Logs("ada-drops-X").at(0), " < {\"col\": 7}\n"), 2);
}

}  // namespace
}  // namespace tictactoe::test
