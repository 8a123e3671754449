// Agents, which are shell scripts here, and what a match counts for them.

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/client/match/match_fixture.h"
#include "tests/support/guarded_server.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Commands that answer the turn in $line.
constexpr char kFirstLegalCell[] =
    R"(echo "$line" | sed -E 's/.*"legal":\[\[([0-9]+),([0-9]+).*/{"row":\1,"col":\2}/')";
constexpr char kOffTheBoard[] = R"(echo '{"row": 0, "col": 9}')";

class AgentTest : public MatchTest {
 protected:
  // The command of an agent that runs this on each turn.
  std::string Script(const std::string& name, const std::string& on_turn) const {
    return WriteScript(name, absl::StrCat("cd '", folder_.path(), "'\nwhile read -r line; do\n",
                                          on_turn, "\ndone\ntouch ", name, ".ended\n"));
  }
  std::string Agent(const std::string& name, const std::string& on_turn) const {
    return absl::StrCat(" --agent ", name, "=", Script(name, on_turn), " ");
  }
  // Plays these lines, one a turn, and keeps what it reads in NAME.read.
  std::string Replier(const std::string& name, const std::string& lines) const {
    folder_.Write(name + ".lines", lines);
    return Agent(name, absl::StrCat("printf '%s\\n' \"$line\" >>", name, ".read; n=$((n + 1)); ",
                                    "sed -n ${n}p ", name, ".lines"));
  }
  std::vector<nlohmann::json> TurnsOf(const std::string& name) const {
    return JsonLines(ReadFile(folder_.PathOf(name + ".read")));
  }
  static std::vector<nlohmann::json> JsonLines(const std::string& text) {
    std::vector<nlohmann::json> objects;
    for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty()))
      objects.push_back(nlohmann::json::parse(line));
    return objects;
  }
  nlohmann::json LastLine(const std::string& options) const {
    const Finished run = Run(Match({}, options + " --json"));
    EXPECT_EQ(run.exit_status, 0) << run.errors;
    const std::vector<nlohmann::json> lines = JsonLines(run.output);
    return lines.at(lines.size() - 1);
  }
};

TEST_F(AgentTest, ATurnsLineHoldsEverything) {
  const std::string results =
      Transcript("match cup --game tictactoe --games 1 --per-move 60s" +
                 Agent("a", kFirstLegalCell) + Replier("b", "{\"row\":0,\"col\":0}\n"));
  EXPECT_THAT(results,
              StartsWith("   1. a 1-0 b  X won by O's illegal move after 1 move: CELL_OCC"));
  nlohmann::json turn = TurnsOf("b").at(0);
  EXPECT_THAT(Transcript("list"), StartsWith(turn["game_id"]));
  EXPECT_EQ(turn["rules"]["clock"]["per_move"], "60s");
  turn.erase("game_id");
  turn["rules"].erase("clock");
  EXPECT_EQ(turn, R"({
    "rules": {"rows": 3, "cols": 3, "win_length": 3, "exact_length": false, "gravity": false,
              "turn_order": "TURN_ORDER_PLAYER_ONE_FIRST", "renju": false,
              "illegal_move_loses": true, "opening": []},
    "player": 2, "board": ["X..", "...", "..."], "moves": [[0, 0]],
    "legal": [[0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [2, 0], [2, 1], [2, 2]],
    "time_left_ms": 60000, "refused": ""})"_json);
  EXPECT_TRUE(std::filesystem::exists(folder_.PathOf("a.ended")));
}

TEST_F(AgentTest, OneAgentPlaysEveryPresetHereAndThroughAutoplayWithAPlayerKey) {
  const GuardedServer guarded;
  const auto as = [&](const std::string& key, Words words) {
    words.insert(words.end(), {"--server", guarded.process.address(), "--token", key});
    return Cli(words);
  };
  Process ada(
      as(kKeyOfAda, {"autoplay", "--player", "ada", "--agent", Script("ada", kFirstLegalCell)}));
  const std::string entrants = " --remote ada --per-move 60s" + Agent("local", kFirstLegalCell);
  for (const std::string preset : {"tictactoe", "connect-four", "gomoku", "renju"}) {
    Words match = Match({}, "--game " + preset + entrants);
    match[1] = preset;
    const std::string results = RunToEnd(as(kApiKey, match)).output;
    EXPECT_EQ(Count(results, " won after "), 2) << results;
  }
  EXPECT_EQ(ada.errors(), "");
}

TEST_F(AgentTest, OtherLinesAreSkippedAndAnAnswerMayHoldMore) {
  const std::string chatter =
      R"(echo hello; echo '[1]'; echo '{"row": 1}'; echo '{"col": "3"}'; echo '{"col": 2.5}'; )"
      R"(printf '{"why": "%09000d", "col": 6.0}\r\n' 0)";
  EXPECT_THAT(Transcript("match cup --game connect-four --games 1" + Agent("a", chatter) +
                         Agent("b", kFirstLegalCell)),
              StartsWith("   1. a 1-0 b  X won after 7 moves"));
}

TEST_F(AgentTest, AnAgentThatFailsForfeitsAndTheMatchGoesOn) {
  const std::string results = Transcript(
      "match cup --game tictactoe --per-move 1s --margin 0s --startup 2s --gauntlet z "
      "--bot z=easy --games 1 --agent a=false" +
      Agent("b", "echo '{\"col\": 1}'"));
  EXPECT_THAT(results,
              AllOf(HasSubstr("forfeit: a exited with status 1\n"),
                    HasSubstr(R"(b gave no answer in time (1s); it last said "{"col": 1}")"),
                    HasSubstr("give --logs FOLDER"), Not(HasSubstr("exit 2"))));
}

TEST_F(AgentTest, OnlyItsFirstMoveHasTheTimeToStart) {
  EXPECT_THAT(
      Transcript("match cup --game tictactoe --games 1 --total 0.2s --margin 0s "
                 "--startup 60s --bot b=easy" +
                 Agent("a", absl::StrCat("sleep 1; ", kFirstLegalCell))),
      HasSubstr("forfeit after 2 moves: a gave no answer in time (200ms), or didn't flush"));
}

TEST_F(AgentTest, ALineLargerThanAPipeBlocksNeitherSide) {
  // It fills both of its outputs before it reads.
  const std::string program =
      folder_.Write("talker", absl::StrCat("seq 100000; seq 100000 >&2; while read -r line; do ",
                                           kFirstLegalCell, "; done"));
  EXPECT_THAT(Run({"match", "cup", "--size=100", "--win=1", "--games=1", "--bot=b=easy", "--agent",
                   "a=sh " + program})
                  .output,
              HasSubstr("X won after 1 move"));
}

// Linux leaves a child so if the agent is suspended and resumed while it forks.
TEST_F(AgentTest, AChildThatIsLeftStoppedCostsItNoGame) {
  EXPECT_THAT(Transcript("match cup --game tictactoe --games 1 --per-move 60s" +
                         Agent("a", absl::StrCat("sh -c 'kill -STOP $$'; ", kFirstLegalCell)) +
                         Agent("b", kFirstLegalCell)),
              StartsWith("   1. a 1-0 b  X won after 7 moves"));
}

TEST_F(AgentTest, AnIllegalCellIsAskedAgainWithTheReasonUntilTheTriesRunOut) {
  const std::string match =
      "--size 2x3 --win 3 --gravity --opening 1,0,0,0 --games 1 --illegal-tries 4" +
      Replier("a",
              "{\"col\":0}\n{\"row\":0,\"col\":1}\n{\"col\":1}\n"
              "{\"row\":1,\"col\":1}\n{\"col\":1e30}\n{\"col\":-1}\n") +
      Agent("b", kFirstLegalCell);
  const nlohmann::json standings = LastLine(match)["standings"];
  EXPECT_EQ(standings[0]["illegal_tries"], 0);
  EXPECT_EQ(standings[1]["illegal_tries"], 5);
  std::vector<std::string> refusals;
  for (const nlohmann::json& turn : TurnsOf("a")) refusals.push_back(turn["refused"]);
  EXPECT_THAT(refusals, testing::ElementsAre(
                            "", "COLUMN_FULL: col 0 is full", StartsWith("CELL_UNSUPPORTED"), "",
                            "CELL_OCCUPIED: (1, 1) is taken", StartsWith("CELL_OFF_BOARD")));
  EXPECT_THAT(Run(Match({}, match)).output,
              AllOf(HasSubstr("X's illegal move after 4 moves: CELL_OFF_BOARD: col -1"),
                    HasSubstr("Illegal  Player"), HasSubstr("        5  a\n")));
}

TEST_F(AgentTest, RenjusForbiddenCellsAreNotLegal) {
  // X at 7,7 would make two threes.
  folder_.Write("openings", "f8a1g8c1h10e1h9o15\n");
  Transcript(
      "match cup --game renju --openings @/openings --games 1 --illegal-tries 1 --bot b=easy" +
      Replier("a", "{\"row\":7,\"col\":7}\n{\"row\":7,\"col\":7}\n"));
  const nlohmann::json turn = TurnsOf("a").at(1);
  EXPECT_THAT(turn["refused"], StartsWith("FORBIDDEN_MOVE"));
  EXPECT_EQ(turn["legal"].size(), 15 * 15 - 8 - 1);
  EXPECT_THAT(turn["legal"].dump(), Not(HasSubstr("[7,7]")));
}

TEST_F(AgentTest, AResumedMatchCountsTheIllegalTriesOfEachGameThatCountsOnce) {
  // Each turn's first answer is illegal. The second game stops in a's second turn while `wait`
  // exists.
  folder_.Write("wait", "");
  const std::string on_turn = absl::StrCat("n=$((n + 1)); case $line in *'\"refused\":\"\"'*) ",
                                           kOffTheBoard, "; continue;; esac\n",
                                           "case $n$line in 4*'\"player\":2'*) while [ -e wait ]; "
                                           "do touch waiting; sleep 0.01; done;; esac\n",
                                           kFirstLegalCell);
  const std::string match = "--game tictactoe --per-move 60s --illegal-tries 9" +
                            Agent("a", on_turn) + Agent("b", kFirstLegalCell);
  Process first(Cli(Match({}, match)));
  ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(folder_.PathOf("waiting")); }));
  first.Signal(SIGKILL);
  first.Wait();
  std::filesystem::remove(folder_.PathOf("wait"));

  // X wins with the seventh move, so a has four turns and then three.
  const nlohmann::json resumed = LastLine(match);
  EXPECT_EQ(resumed["standings"][0]["illegal_tries"], 7);
  EXPECT_EQ(LastLine(match), resumed);
  EXPECT_EQ(Count(Transcript("list"), "\n"), 3);
  EXPECT_EQ(Count(Transcript("list --label match-tries=cup --state aborted"), "\n"), 2);
}

TEST_F(AgentTest, TwoPlayersThatAlwaysPlayAlikeGainNoCertainty) {
  const std::string match = "--game tictactoe --gauntlet a --sprt 0,200" +
                            Agent("a", kFirstLegalCell) + Agent("b", kOffTheBoard) + "--games ";
  const nlohmann::json early = LastLine(match + "2"), late = LastLine(match + "40");
  EXPECT_EQ(late["standings"][0]["wins"], 40);
  EXPECT_EQ(late["standings"][0]["elo_error"], early["standings"][0]["elo_error"]);
  EXPECT_EQ(late["sprt"], R"({"llr": 0.418, "verdict": "undecided"})"_json);  // ln(0.76 / 0.5)
  EXPECT_EQ(late["repeated_games"], 38);
  EXPECT_THAT(Run(Match({}, match + "40")).output,
              AllOf(HasSubstr("38 games repeated an earlier one"), HasSubstr("--openings")));
}

TEST_F(AgentTest, AnSprtStopsTheMatchAndStaysDecidedWhenItIsRunAgain) {
  const std::string entrants = "--game connect-four --bot a=medium --bot b=random --concurrency 4 ";
  const nlohmann::json decided = LastLine(entrants + "--gauntlet a --sprt 0,100");
  EXPECT_EQ(decided["sprt"]["verdict"], "stronger");
  EXPECT_GE(decided["sprt"]["llr"], 2.944);
  const std::string games = Transcript("list");
  EXPECT_LT(Count(games, "\n"), 100);
  EXPECT_EQ(LastLine(entrants + "--gauntlet a --sprt 0,100"), decided);
  EXPECT_EQ(Transcript("list"), games);
  EXPECT_THAT(Transcript("match other " + entrants + "--gauntlet b --sprt 0,100"),
              HasSubstr("SPRT for b, 100 against 0 Elo: not stronger."));
}

}  // namespace
}  // namespace tictactoe::test
