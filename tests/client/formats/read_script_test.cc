#include "client/formats/read/read.h"

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <random>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/client/formats/archive_cases.h"
#include "tests/client/formats/more_script_cases.h"
#include "tests/client/formats/script_cases.h"
#include "tests/support/seed.h"

namespace tictactoe::formats {
namespace {

const StatedRules kGomoku = {.size = {{15, 15}}, .win_length = 5};

struct DescribeAction {
  std::string operator()(Move m) const {
    return absl::StrCat(std::array{"", "up", "drop"}[static_cast<int>(m.form)], m.row, ",", m.col,
                        ",", m.player);
  }
  std::string operator()(TakeBack t) const { return absl::StrCat("undo", t.count); }
  std::string operator()(const End& e) const {
    if (e.kind == End::Kind::kResignation) return absl::StrCat("resign", e.loser);
    return absl::StrCat("end", static_cast<int>(e.kind), "/", e.loser);
  }
  std::string operator()(Outcome outcome) const {
    return std::array{"=0", "=1", "=2", "draw", "aborted"}[static_cast<int>(outcome)];
  }
};

std::string Describe(const Result& result, const std::string& note) {
  constexpr const char* kReasons[] = {"",         "/board",   "/resigned", "/time",
                                      "/forfeit", "/illegal", "/agreed"};
  const bool shows_note = result.reason > Result::Reason::kResignation;
  return absl::StrCat(result.is_expectation ? "" : "?", DescribeAction{}(result.outcome),
                      kReasons[static_cast<int>(result.reason)],
                      shows_note ? "(" + note + ")" : "");
}

// Rules that every game of a test has are left out.
std::string Describe(const Record& game, const StatedRules& usual) {
  constexpr const char* kTurns[] = {"alternate", "x-first", "o-first", "free"};
  const auto& [size, win_length, exact_length, turns, gravity, renju, illegal_loses, opening] =
      game.rules;
  std::vector<std::string> words;
  if (size != usual.size) words.push_back(absl::StrCat(size->rows, "x", size->cols));
  if (win_length != usual.win_length) words.push_back(absl::StrCat("win", *win_length));
  if (exact_length) words.push_back("exact");
  if (turns) words.push_back(kTurns[static_cast<int>(*turns)]);
  if (gravity != usual.gravity) words.push_back("gravity");
  if (renju) words.push_back("renju");
  if (illegal_loses) words.push_back("illegal-loses");
  for (const Move& cell : opening.value_or(std::vector<Move>()))
    words.push_back("+" + DescribeAction{}(cell));
  if (!(game.players[0] + game.players[1]).empty())
    words.push_back(absl::StrCat("<", game.players[0], "|", game.players[1], ">"));
  if (!game.date.empty()) words.push_back("@" + game.date);
  for (const Step& step : game.steps) words.push_back(std::visit(DescribeAction{}, step.action));
  if (game.result) words.push_back(Describe(*game.result, game.note));
  if (!game.result && !game.note.empty()) words.push_back("note:" + game.note);
  return absl::StrJoin(words, " ");
}

std::string Read(absl::string_view text, const ReadOptions& options = {}) {
  const auto script = ReadFile("f", text, options);
  if (!script.ok()) return std::string{script.status().message()};
  std::string reading = absl::StrJoin(
      script->games, " | ",
      [&](std::string* out, const Record& game) { *out += Describe(game, options.rules); });
  for (const std::string& warning : script->warnings)
    absl::StrAppend(&reading, " !", std::stoi(warning.substr(2)));
  return reading;
}

void ExpectReadings(std::span<const Case> cases, const ReadOptions& options = {}) {
  for (const auto& [script, expected] : cases) {
    std::string reading = Read(script, options);
    if (absl::StartsWith(expected, "f:")) reading.resize(std::string_view(expected).size());
    EXPECT_EQ(reading, expected) << script;
  }
}

// The game's line, then each step's.
std::vector<int> LinesOf(absl::string_view script) {
  const Record game = ReadFile("f", script).value().games.back();
  std::vector<int> lines = {game.line};
  for (const Step& step : game.steps) lines.push_back(step.line);
  return lines;
}

std::string ReadExample(absl::string_view name) {
  std::ifstream file(absl::StrCat(TICTACTOE_EXAMPLES, "/", name));
  return Read(std::string(std::istreambuf_iterator<char>(file), {}));
}

TEST(ReadScript, Native) { ExpectReadings(kNativeCases); }

TEST(ReadScript, Tables) { ExpectReadings(kTableCases); }
TEST(ReadScript, MovesAsPeopleWriteThem) { ExpectReadings(kWrittenMoveCases); }
TEST(ReadScript, WhatColumnsMean) { ExpectReadings(kColumnCases); }
TEST(ReadScript, WithGravity) { ExpectReadings(kGravityCases, {.rules = {.gravity = true}}); }
TEST(ReadScript, FromOne) { ExpectReadings(kFromOneCases, {.from_one = true}); }
TEST(ReadScript, Json) { ExpectReadings(kJsonCases); }
TEST(ReadScript, Sgf) { ExpectReadings(kSgfCases, {.rules = kGomoku}); }
TEST(ReadScript, LeetCodeCalls) { ExpectReadings(kLeetCodeCallCases); }
TEST(ReadScript, Psq) { ExpectReadings(kPsqCases); }
TEST(ReadScript, LeetCode) { ExpectReadings(kLeetCodeCases); }
TEST(ReadScript, Text) { ExpectReadings(kTextCases); }

TEST(ReadScript, Results) { ExpectReadings(kResultCases); }
TEST(ReadScript, PlayersAndDates) { ExpectReadings(kPlayerCases); }
TEST(ReadScript, WhereOneGameEndsAndTheNextStarts) { ExpectReadings(kManyGameCases); }
TEST(ReadScript, NumberedAndLetteredCells) { ExpectReadings(kCellCases); }
TEST(ReadScript, SolversLinesAreAllGames) {
  ExpectReadings(kSolverCases, {.rules = {.size = {{6, 7}}, .gravity = true}});
}
TEST(ReadScript, SgfPlayersSetUpsAndCharsets) { ExpectReadings(kMoreSgfCases, {.rules = kGomoku}); }
TEST(ReadScript, Pgn) { ExpectReadings(kPgnCases, {.rules = kGomoku}); }
TEST(ReadScript, ForImport) { ExpectReadings(kImportCases, {.importing = true}); }

TEST(ReadScript, TheUserSaysWhatColumnsAre) {
  const std::string log = "tag;brett;z;s;wer;row\n1;a;0;1;O;7\n1;b;2;2;X;7\n2;b;1;1;X;7";
  EXPECT_EQ(Read(log, {.columns = {{"row", "Z"},
                                   {"col", "s"},
                                   {"player", "wer"},
                                   {"game", "tag"},
                                   {"game", "brett"}}}),
            "0,1,2 | 2,2,1 | 1,1,1");
  EXPECT_EQ(Read("a,b\n0,1"),
            "f:1: no column is known to hold the moves; pass --columns row=NAME,col=NAME, or "
            R"(cell=NAME, or for a game a row moves=NAME. The names are "a", "b")");
  EXPECT_EQ(Read("row,col\n0,1", {.columns = {{"player", "wer"}}}),
            R"(f:1: --columns names "wer", but the file has only "row", "col")");
  EXPECT_EQ(Read("row,col,at\n1,1,h8", {.columns = {{"cell", "at"}}}), "up8,7,0");
  EXPECT_EQ(Read("row,col,player,result\n1,1,0,X", {.columns = {{"player", ""}, {"winner", ""}}}),
            "1,1,0");
  EXPECT_EQ(Read("cell,t\na1,10:02\nb1,10:01", {.columns = {{"order", "t"}}}), "up1,1,0 up1,0,0");
  EXPECT_EQ(
      Read(R"({"a":{"b":{"name":"ada"},"c":"bob"},"plays":[[0,1]],"won":"bob"})",
           {.columns =
                {{"moves", "plays"}, {"player_1", "b"}, {"player_2", "a.c"}, {"winner", "won"}}}),
      "<ada|bob> 0,1,0 =2");
}

TEST(ReadScript, TheUserSaysWhichRowsToRead) {
  const std::string log = "game,ply,cell,ok\n1,1,a1,TRUE\n1,2,a1,false\n1,3,b1,true\n2.0,1,c1,true";
  EXPECT_EQ(Read(log, {.where = {{"OK", "true"}}}), "up1,0,0 up1,1,0 | up1,2,0");
  EXPECT_EQ(Read(log, {.where = {{"ok", "true"}, {"game", "2"}}}), "up1,2,0");
  EXPECT_EQ(Read(log, {.where = {{"ok", "maybe"}}}), " !1");
  EXPECT_EQ(Read("cell,valid,winner\na1,1,\na1,0,X", {.where = {{"valid", "1"}}}), "up1,0,0 !3");
  const std::string json = R"([{"event":"a","moves":[{"cell":"a1","ok":0},{"cell":"b1","ok":1}]},
                               {"event":"b","moves":[{"cell":"c1","ok":0}],"winner":"O"}])";
  EXPECT_EQ(Read(json, {.where = {{"ok", "1"}}}), "up1,1,0 | =2");
  EXPECT_EQ(Read(json, {.where = {{"event", "b"}}}), "up1,2,0 =2");
  EXPECT_TRUE(absl::StartsWith(Read("(;B[aa])", {.where = {{"PB", "ada"}}}), "f:1: --where picks"));
}

TEST(ReadScript, LeetCodeHoweverPasted) {
  const std::string game = "2x2 free 0,1,2 =0 1,1,2 =2";
  for (const char* paste : kLeetCodePastes) {
    EXPECT_EQ(Read(paste), game) << paste;
    EXPECT_EQ(Read(absl::StrCat(paste, "\n", paste)), absl::StrCat(game, " | ", game)) << paste;
  }
}

TEST(ReadScript, Utf16InEitherOrderMarkedOrNot) {
  for (const std::u16string_view text : {u"\uFEFF0 1 # 一😀\r\n2，2", u"0 1 # 一😀\r\n2，2"}) {
    std::string little, big;
    for (const char16_t unit : text) {
      const char low = static_cast<char>(unit), high = static_cast<char>(unit >> 8);
      little += {low, high};
      big += {high, low};
    }
    // Without a mark, the full-width comma can't be decoded.
    const char* const reading = text[0] == u'0' ? "0,1,0 2,2,0 !2" : "0,1,0 2,2,0";
    EXPECT_EQ(Read(little), reading);
    EXPECT_EQ(Read(big), reading);
  }
}

TEST(ReadScript, RefusesBinaryAndOversizedFiles) {
  EXPECT_EQ(Read(std::string("0 0\n1 1") + '\0'), "0,0,0 1,1,0");
  EXPECT_TRUE(absl::StartsWith(Read(std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16)),
                               "f:1: the file holds no game"));
  EXPECT_EQ(Read(std::string(kMaxFileBytes + 1, ' ')),
            "f:1: the file is over the limit of 64 MiB; split it between games");
}

TEST(ReadScript, NestingAndWarningsAreBounded) {
  EXPECT_EQ(Read(std::string(1'000'000, '[') + "0"), "f:1: the JSON nests more than 32 deep");
  EXPECT_EQ(Read("(;B[aa]" + std::string(1'000'000, '(')),
            "f:1: variations nest more than 10,000 deep");
  EXPECT_EQ(ReadFile("f", absl::StrJoin(std::vector<std::string>(100, "row,col"), "\n"))
                .value()
                .warnings.size(),
            21U);
}

TEST(ReadScript, ASmallFileCannotFillTheMemory) {
  const std::string games = absl::StrJoin(std::vector<std::string>(600, R"({"moves":[]})"), ",");
  EXPECT_EQ(
      Read(absl::StrCat(R"({"black":")", std::string(1 << 20, 'a'), R"(","games":[)", games, "]}")),
      "f:1: the games are over the limit of 512 MiB once they are read");
}

TEST(ReadScript, TellsAFileAboutOtherThingsFromADamagedGame) {
  for (const char* other :
       {"", R"({"name": "x", "size": "big", "files": [{"column": 80}]})", "[1, 2, 3]",
        "{\n// settings\n\"a\": 1,\n}", "(;GM[1];B[aa])", "Just words."}) {
    EXPECT_TRUE(absl::IsNotFound(ReadFile("f", other).status())) << other;
  }
  for (const char* damaged :
       {"[[0,0],[1,", R"({"moves": [[0,0],]})", "(;GM[4];B[a", "sise 4\n0 0"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ReadFile("f", damaged).status())) << damaged;
  }
}

TEST(ReadScript, StepsKnowTheirLines) {
  EXPECT_EQ(LinesOf("\n{\"moves\": [\n[0,\n0], [1, 1],\n\n{\"row\": 2, \"col\": 2\n}]}"),
            (std::vector{2, 3, 4, 6}));
  EXPECT_EQ(LinesOf("(;B[aa])\n(;C[\n]\n;B[aa]\n;W[bb])"), (std::vector{2, 4, 5}));
  EXPECT_EQ(LinesOf("0 0\n---\n\nwin 2\n1 1\nresign 1"), (std::vector{4, 5, 6}));
  EXPECT_EQ(LinesOf("Title\nrow,col,note\n0,0,\"a\nb\"\n\n1,1"), (std::vector{2, 3, 6}));
  EXPECT_EQ(LinesOf("\nPiskvorky 9x9\n\n1,1"), (std::vector{2, 4}));
  EXPECT_EQ(LinesOf("Input\n['TicTacToe',\n'move']\n[[3],\n[0,0,1]]\n[null,\n0]"),
            (std::vector{2, 5, 7}));
}

TEST(ReadScript, Examples) {
  EXPECT_EQ(ReadExample("classic.ttt"), "3x3 0,0,1 0,2,2 2,2,1 1,1,2 2,0,1 1,0,2 2,1,1 =1");
  EXPECT_EQ(ReadExample("draw.csv"), "1,1,1 0,0,2 0,1,1 2,1,2 1,0,1 1,2,2 0,2,1 2,0,2 2,2,1");
  EXPECT_EQ(ReadExample("leetcode.txt"),
            "3x3 free 0,0,1 =0 1,1,2 =0 0,1,1 =0 0,2,2 =0 2,2,1 =0 2,0,2 =2");
  EXPECT_EQ(ReadExample("gomoku.psq"),
            "15x15 win5 x-first <black.exe|white.exe> 7,7,1 7,8,2 8,8,1 8,7,2 6,6,1 6,9,2 9,9,1 "
            "10,10,2 5,5,1");
}

TEST(ReadScript, DamagedScriptsGiveGamesOrAPrintableErrorWithALine) {
  std::mt19937 random(kSeed);
  for (const auto cases : std::initializer_list<std::span<const Case>>{
           kNativeCases, kTableCases, kPsqCases, kLeetCodeCases, kTextCases, kColumnCases,
           kJsonCases, kSgfCases, kResultCases, kPlayerCases, kManyGameCases, kMoreSgfCases,
           kPgnCases}) {
    for (int round = 0; round < 500; ++round) {
      std::string script = absl::StrCat(cases[random() % cases.size()].script, "\n");
      script[random() % script.size()] = static_cast<char>(random());
      script.erase(random() % script.size(), random() % 3);
      const auto games = ReadFile("f", script);
      if (games.ok()) continue;
      const std::string error(games.status().message());
      EXPECT_GE(std::stoi(error.substr(2)), 1) << script;
      for (const unsigned char c : error) ASSERT_GE(c, ' ') << script;
    }
  }
}

}  // namespace
}  // namespace tictactoe::formats
