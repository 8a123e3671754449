#include "client/formats/write/write.h"

#include <gtest/gtest.h>

#include "client/formats/read/read.h"

namespace tictactoe::formats {
namespace {

const std::vector<std::string> kAwkwardTexts = {"Zoë",
                                                "# “a”\u00A0\"b\" \\\n\x1b[1m",
                                                ",row,col,",
                                                R"(["TicTacToe","move"] [[3],[0,0,1]])",
                                                "t.move(0, 0, 1)",
                                                " \u202E ",
                                                "=1+1",
                                                "'=1+1",
                                                "'",
                                                "\r@x",
                                                "a\r\nb ",
                                                "＋1",
                                                "👩\u200D🔬"};

TEST(WriteNative, AnyNameOrNoteReadsBackAsItWas) {
  std::vector<std::string> texts = kAwkwardTexts;
  texts.emplace_back("\0001", 2);
  for (const std::string& text : texts) {
    const std::string script = WriteNative({.players = {text, "b"},
                                            .date = text,
                                            .result = {{Outcome::kXWon, Result::Reason::kForfeit}},
                                            .note = text});
    const Record read = ReadFile("f", script).value().games.at(0);
    EXPECT_EQ(read.players[0], text) << script;
    EXPECT_EQ(read.date, text) << script;
    EXPECT_EQ(read.note, text) << script;
  }
  EXPECT_EQ(WriteNative({.result = {{Outcome::kDraw, Result::Reason::kAgreement}}, .note = "Zoë"}),
            "end draw \"Zoë\"\nexpect draw\n");
}

TEST(WriteNative, ACommentStaysOnItsLine) {
  const Record game{.result = {{Outcome::kOWon, Result::Reason::kIllegalMove}},
                    .note = "b\u2028size 4"};
  EXPECT_EQ(WriteNative(game, "a\n0 0"),
            "# a\\x0a0 0\nend illegal X  # b\\xe2\\x80\\xa8size 4\nexpect winner O\n");
}

TEST(WriteCsvLine, AnyNameReadsBackAsItWas) {
  for (const std::string& text : kAwkwardTexts) {
    const std::string csv =
        WriteCsvLine({"player_1", "player_2", "moves"}) + WriteCsvLine({text, "b", "a1"});
    EXPECT_EQ(ReadFile("f", csv).value().games.at(0).players[0], text) << csv;
  }
}

TEST(WriteCsvLine, NoCellStartsLikeAFormula) {
  EXPECT_EQ(WriteCsvLine({"=a", "+a", "-a", "@a", "\t=a", " =a", "＝a", "a;=b", "a=b", "'a"}),
            "'=a,'+a,'-a,'@a,\"'\t=a\",' =a,'＝a,\"a;=b\",a=b,'a\n");
}

}  // namespace
}  // namespace tictactoe::formats
