// What a person sees at a terminal, held against the transcripts in golden/. After a change that is
// meant, run these tests with RENEW_GOLDEN=1, and read the difference.

#include <csignal>
#include <fstream>

#include "tests/client/cli/cli_fixture.h"
#include "tests/support/pseudo_terminal.h"

namespace tictactoe::test {
namespace {

constexpr char kUp[] = "\x1b[A";
constexpr char kLeft[] = "\x1b[D";
constexpr char kBackspace[] = "\x7f";
constexpr char kCtrlC[] = "\x03";
constexpr char kCtrlD[] = "\x04";

class Golden : public CliTest {
 protected:
  Command Typed(const std::string& line) const { return Cli(absl::StrSplit(line, ' ')); }
  std::string Screen(const std::string& line) const {
    return "$ tictactoe " + line + "\n" + PseudoTerminal(Typed(line)).Finish();
  }

  static void ExpectGolden(const std::string& name, std::string transcript) {
    const std::string kTime = "YYYY-MM-DD hh:mm";
    for (size_t at = 0; (at = transcript.find("  20", at)) != std::string::npos; at += 2) {
      if (transcript.compare(at + 6, 1, "-") == 0) transcript.replace(at + 2, kTime.size(), kTime);
    }
    const std::string path = GOLDEN_FOLDER "/" + name + ".txt";
    if (std::getenv("RENEW_GOLDEN") != nullptr) std::ofstream(path) << transcript;
    EXPECT_EQ(transcript, ReadFile(path));
  }
};

TEST_F(Golden, HelpAndTablesFitEightyColumns) {
  std::string help = Screen("--help");
  const std::string commands = help.substr(help.find("Commands:\n"));
  for (const absl::string_view row :
       absl::StrSplit(commands.substr(0, commands.find("\n\n")), "\n  ")) {
    if (row != "Commands:" && row[0] != ' ')
      help += absl::StrCat("\n", Screen(absl::StrCat(row.substr(0, row.find(' ')), " --help")));
  }
  ExpectGolden("help", help);

  const std::string long_name(64, 'n');
  Transcript("new --id first --x ada --o bob");
  Transcript("end first draw");
  Transcript("new --id second --game renju --total 5m --increment 2s --x ada --o " + long_name +
             " --label cup=spring");
  Transcript("end second forfeit O --note " + std::string(70, 'w'));
  const std::string tables = Screen("list") + Screen("standings");
  ExpectGolden("tables", tables);
  for (const absl::string_view line : absl::StrSplit(help + tables, '\n'))
    EXPECT_LE(line.size(), 80U) << line;
}

TEST_F(Golden, ThePromptHasEditingAndHistoryAndOutlivesNews) {
  Transcript("new --id demo --turns free");
  PseudoTerminal play(Typed("play demo"));
  ASSERT_TRUE(play.Shows("X>"));
  play.Type(absl::StrCat("9 1", kLeft, kLeft, kBackspace, "1\r"));
  ASSERT_TRUE(play.Shows("after 1 move.\nX>"));
  play.Type(absl::StrCat(kUp, "\r"));
  ASSERT_TRUE(play.Shows("player 1\nX>"));
  play.Type("0 ");
  ASSERT_TRUE(play.Shows("X> 0"));
  Transcript("move demo 2 2 O");
  ASSERT_TRUE(play.Shows("after 2 moves.\nX> 0"));
  play.Type("2\r");
  ASSERT_TRUE(play.Shows("after 3 moves.\nX>"));
  play.Type(kCtrlD);
  ExpectGolden("editing", play.Finish());
}

TEST_F(Golden, HoweverPlayIsLeftItSaysHowToGoOn) {
  Transcript("new --id demo --game connect-four");
  PseudoTerminal interrupted(Typed("play demo --level easy --seed 7"));
  ASSERT_TRUE(interrupted.Shows("X>"));
  EXPECT_FALSE(interrupted.InLineMode());
  interrupted.Type(kCtrlC);
  // Whether the terminal's own echo of the key comes before the last line is up to the kernel.
  ExpectGolden("interrupted", absl::StrReplaceAll(interrupted.Finish(), {{" ^C", ""}, {"^C", ""}}));
  EXPECT_TRUE(interrupted.InLineMode());

  Command elsewhere = Typed("play demo --token unshown --server " + server_.address());
  elsewhere.environment.clear();
  PseudoTerminal abandoned(elsewhere);
  ASSERT_TRUE(abandoned.Shows("X>"));
  server_.Stop(SIGKILL);
  abandoned.Type("3\r");
  const std::string screen = abandoned.Finish();
  EXPECT_THAT(screen, testing::HasSubstr("To go on: tictactoe play demo --as X --server " +
                                         server_.address() + " --token SECRET\n"));
  EXPECT_THAT(screen, testing::EndsWith("[exit 3]\n"));
}

TEST_F(Golden, ALargeBoardAloneGetsAWarning) {
  EXPECT_THAT(Transcript("play --size 15"),
              testing::HasSubstr("! This asks for 15 in a row. For five, use --game gomoku"));
  for (const std::string options : {"--size 15 --win 15", "--size 4", "--game gomoku --size 19"}) {
    EXPECT_THAT(Transcript("play " + options), testing::Not(testing::HasSubstr("! ")));
  }
}

TEST_F(Golden, BashCompletesCommandsOptionsPresetsAndFiles) {
  folder_.Write("a-script.ttt", "");
  const std::string setup = folder_.Write(
      ".rc", "PS1='$ '; cd " + folder_.path() + "\n" + RunToEnd(Cli({"completion"})).output);
  PseudoTerminal bash(
      {{"/bin/bash", "--rcfile", setup, "-i"},
       {"INPUTRC=" + folder_.Write(".inputrc", "set enable-bracketed-paste off\n"), "HISTFILE="}});
  const std::pair<std::string, std::string> cases[] = {
      {"sta\t", "standings"},
      {"--json pl\t--ga\tc\t--le\tm\t", "--json play --game connect-four --level medium"},
      {"export x --format=s\t", "export x --format=sgf"},
      {"end x fo\t", "end x forfeit"},
      {"replay --fr\ta-\t", "replay --from-one a-script.ttt"}};
  ASSERT_TRUE(bash.Shows("$"));
  for (const auto& [keys, completed] : cases) {
    bash.Type("tictactoe " + keys + ".");
    ASSERT_TRUE(bash.Shows(" ."));
    bash.Type("\x01#\r");
  }
  bash.Type("exit 0\r");
  const std::string screen = bash.Finish();
  for (const auto& [keys, completed] : cases)
    EXPECT_THAT(screen, testing::HasSubstr("tictactoe " + completed + " .\n"));
}

}  // namespace
}  // namespace tictactoe::test
