#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/client/cli/cli_fixture.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class ImportTest : public CliTest {
 protected:
  // These values of each stored game, with | between them, sorted.
  std::vector<std::string> Stored(const std::vector<std::string>& keys) const {
    std::vector<std::string> games;
    const std::string lines = RunToEnd(Cli({"export", "--format", "jsonl"})).output;
    for (const absl::string_view line : absl::StrSplit(lines, '\n', absl::SkipEmpty())) {
      const nlohmann::json game = nlohmann::json::parse(line);
      std::string& text = games.emplace_back();
      for (const std::string& key : keys) {
        const nlohmann::json& value = game.at(key);
        absl::StrAppend(&text, key == keys[0] ? "" : "|",
                        value.is_string() ? value.get<std::string>() : value.dump());
      }
    }
    std::ranges::sort(games);
    return games;
  }

  static std::string Counts(int stored, int had, int refused) {
    return absl::StrCat("Stored ", stored, stored == 1 ? " game" : " games", ", had ", had,
                        " already, and refused ", refused, ".\n");
  }
};

TEST_F(ImportTest, TheExampleOfTheManual) {
  EXPECT_EQ(Transcript("import " EXAMPLES_FOLDER "/club.pgn --label event=spring"),
            "Won by forfeit: 1\n" + Counts(3, 0, 0));
  const std::string labels = R"(|{"date":"2026.03.14","event":"spring"})";
  EXPECT_THAT(Stored({"player_1", "player_2", "winner", "end_reason", "note", "labels"}),
              ElementsAre("ada|bob|1|line|null" + labels, "ada|bob|2|forfeit|time forfeit" + labels,
                          "bob|ada|1|resignation|null" + labels));
}

TEST_F(ImportTest, EndsEachGameAsItsFileSays) {
  Transcript("import -",
             "x,o,moves,result\na,z,a1,0-1\nb,z,a1,draw\nc,z,a1,aborted\nd,z,a1,\n"
             "e,z,,disqualified2nd\nf,z,O a1 b1 a2 b2 a3,O\ng,g,a1,X resigned\n");
  EXPECT_THAT(Stored({"player_1", "state", "winner", "end_reason", "note", "labels"}),
              ElementsAre("a|won|2|forfeit|result 0-1|{}", "b|drawn|0|agreed_draw|result draw|{}",
                          "c|aborted|0|aborted|aborted|{}", "d|in_progress|0|null|null|{}",
                          "e|won|1|forfeit|disqualified2nd|{}", "f|won|2|line|null|{}",
                          R"(g|won|2|resignation|null|{"player_1":"g","player_2":"g"})"));
}

TEST_F(ImportTest, CutsAFilesWordsToFitANoteButNotAScriptsOwnNote) {
  const std::string words(300, 'a');
  Transcript("import -", "moves,winner,end_reason,note\na1,X,forfeit," + words);
  EXPECT_THAT(Transcript("import -", "end forfeit O " + words), HasSubstr("INVALID_REQUEST"));
  EXPECT_THAT(Stored({"note"}), ElementsAre(words.substr(0, 256)));
}

TEST_F(ImportTest, AGameThatIsRefusedIsNotLeftStored) {
  const std::string file =
      "x,o,moves,winner,end_reason\na,z,a1 b1 a2 b2 a3,O,\nb,z,a1 a1,,\nc,z,a1,X,line\n"
      "d,z,a1 b1 a2 b2 a3,X,\n" +
      std::string(65, 'e') + ",z,a1,,\n";
  EXPECT_THAT(Transcript("import -", file),
              AllOf(StartsWith(Counts(1, 0, 4) + "! -:2: EXPECTATION_FAILED"),
                    HasSubstr("! -:3: CELL_OCCUPIED"), HasSubstr("! -:4: EXPECTATION_FAILED"),
                    HasSubstr("! -:6: INVALID_REQUEST"), EndsWith("exit 1\n")));
  EXPECT_THAT(Transcript("import -", file), StartsWith(Counts(0, 1, 4)));
  EXPECT_THAT(Stored({"player_1"}), ElementsAre("d"));
}

TEST_F(ImportTest, AWrongRecordOfAStoredGameDeletesNothing) {
  const std::string won = "a1\nb1\na2\nb2\na3", table = "winner,end_reason,moves\n";
  for (const std::string& right : {won + " -> X", table + "1,,c3"}) Transcript("import -", right);
  for (const std::string& wrong : {won + " -> 0", won + "\nresign O",
                                   "a1 -> X" + won.substr(2) + " -> X", table + "1,line,c3"})
    EXPECT_THAT(Transcript("import -", wrong), StartsWith(Counts(0, 0, 1))) << wrong;
  EXPECT_EQ(Transcript("import -", table + "1,resignation,c3"), Counts(0, 1, 0));
  EXPECT_THAT(Stored({"end_reason"}), ElementsAre("forfeit", "line"));
}

TEST_F(ImportTest, AnOpeningIsNotTheSameAsItsMoves) {
  for (const char* file : {"turns x-first\nopening a1 b1", "turns x-first\na1 b1"})
    EXPECT_THAT(Transcript("import -", file), EndsWith(Counts(1, 0, 0)));
}

TEST_F(ImportTest, RemovesARefusedGameThatAKillLeftStored) {
  const std::string file = "0 0\nresign O\nexpect winner O\n";
  const std::string refusal = Transcript("import - --json", file);
  EXPECT_THAT(refusal, HasSubstr("EXPECTATION_FAILED"));
  const std::string id = "id05e0f2de279325bccf4e541";
  for (const std::string& call : {"new --id " + id, "move " + id + " 0 0", "resign " + id + " O"})
    Transcript(call);
  EXPECT_EQ(Transcript("import - --json", file), refusal);
  EXPECT_THAT(Stored({"game_id"}), testing::IsEmpty());
}

TEST_F(ImportTest, TwoRunsAtOnceStoreEachGameOnce) {
  std::string table = "moves,result\n";
  for (int i = 0; i < 300; ++i) table += "a1 b1,X resigned\n";
  Process first(Cli({"import", "-", "--label=run=1"}, table));
  Process second(Cli({"import", "-", "--label=run=2"}, table));
  EXPECT_EQ(first.Wait(), 0) << first.errors();
  EXPECT_EQ(second.Wait(), 0) << second.errors();
  EXPECT_EQ(Stored({"end_reason"}), std::vector<std::string>(300, "resignation"));
}

TEST_F(ImportTest, KnowsAGameByItsContentPlayersDateAndPlace) {
  const std::string game = "(;SZ[9]PB[ada]PW[bob]DT[May]RE[B+R];B[ai])";
  folder_.Write("a.sgf", game);
  folder_.Write("b.sgf", game + game);
  EXPECT_EQ(Transcript("import @"), Counts(2, 1, 0));
  EXPECT_EQ(Transcript("import - --label other=label", game + game), Counts(0, 2, 0));
  EXPECT_EQ(Transcript("import - --size 9 --win 5",
                       "date,black,white,moves,result\nMay,ada,bob,a1,bob resigned"),
            Counts(0, 1, 0));
  for (const auto& change : std::vector<std::pair<std::string, std::string>>{
           {"May", "June"}, {"ada", "cy"}, {"B+R", "W+R"}, {"ai", "bi"}, {"[9]", "[10]"}})
    EXPECT_EQ(Transcript("import -", absl::StrReplaceAll(game, {change})), Counts(1, 0, 0));
  // Games that users have stored must keep their ids.
  EXPECT_THAT(Stored({"game_id"}), testing::Contains("id4628a3bea3aa57c6119b9b7"));
}

TEST_F(ImportTest, CompletesAGameThatWasCutShortAnywhere) {
  const std::string file = "players \"a\" \"b\"\n0 0\n0 1\nundo\n1 1\nresign X\n";
  Transcript("import -", file);
  const std::vector<std::string> keys = {"game_id", "moves", "end_reason"}, whole = Stored(keys);
  const std::string id = Stored({"game_id"}).at(0);
  const std::vector<std::string> calls = {"new --x a --o b --turns alternate --id ID",
                                          "move ID 0 0", "move ID 0 1", "undo ID", "move ID 1 1"};
  for (size_t made = 1; made <= calls.size(); ++made) {
    Transcript("delete " + id);
    for (size_t i = 0; i < made; ++i) Transcript(absl::StrReplaceAll(calls[i], {{"ID", id}}));
    EXPECT_EQ(Transcript("import -", file), Counts(1, 0, 0)) << made;
    EXPECT_EQ(Stored(keys), whole) << made;
  }
}

TEST_F(ImportTest, LeavesAloneAGameThatHasBeenPlayedOn) {
  Transcript("import -", "0 0\n");
  Transcript("move " + Stored({"game_id"}).at(0) + " 1 1");
  EXPECT_EQ(Transcript("import -", "0 0\n"), Counts(0, 1, 0));
  EXPECT_THAT(Stored({"moves"}), ElementsAre("[[0,0,1],[1,1,2]]"));
}

TEST_F(ImportTest, CanBeKilledAndRunAgain) {
  std::string table = "x,o,moves,result\n";
  for (int i = 0; i < 500; ++i)
    table += "a,b,a1 b1 a2 b2 a3,X\na,b,a1 b1,X resigned\na,b,a1 b1 a2 b2 a3,O\n";
  const std::string file = folder_.Write("games.csv", table);
  for (const size_t bytes_of_errors : {1, 5000, 20000}) {
    Process run(Cli({"import", file}));
    ASSERT_TRUE(Eventually([&] { return run.errors().size() >= bytes_of_errors; }));
    run.Signal(SIGKILL);
  }
  EXPECT_THAT(Transcript("import " + file), HasSubstr("and refused 500.\n"));
  const std::vector<std::string> games = Stored({"winner", "end_reason"});
  EXPECT_EQ(games.size(), 1000U);
  EXPECT_EQ(std::ranges::count(games, "1|line"), 500);
  EXPECT_EQ(std::ranges::count(games, "2|resignation"), 500);
}

TEST_F(ImportTest, TakesTheOptionsThatItsErrorsPrint) {
  const std::string log = "a;b;z;s;valid\n1;1;1;1;1\n1;1;1;1;0\n1;2;3;3;1\n";
  EXPECT_THAT(Transcript("import -", log),
              AllOf(HasSubstr("pass --columns row=NAME,col=NAME"), EndsWith("exit 2\n")));
  const std::string options = " --from-one --columns row=z,col=s,game=a+b";
  EXPECT_THAT(Transcript("replay -" + options, log), HasSubstr("with --where valid=1\n"));
  EXPECT_THAT(Transcript("import - --where valid=1" + options, log), EndsWith(Counts(2, 0, 0)));
  EXPECT_THAT(Transcript("import - --columns colour=a", log), HasSubstr("--columns can't be"));
}

}  // namespace
}  // namespace tictactoe::test
