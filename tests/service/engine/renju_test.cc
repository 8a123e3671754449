#include <map>
#include <random>

#include "service/engine/game.h"
#include "tests/service/engine/marks.h"
#include "tests/service/engine/plain_board.h"
#include "tests/support/seed.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::service {
namespace {

using test::IsRefused;
using test::Succeeds;

Position PositionOf(const std::vector<std::string>& rows) {
  Position position(*Resolve({.rows = static_cast<int>(rows.size()),
                              .cols = static_cast<int>(rows[0].size()),
                              .renju = true}));
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int col = 0; col < std::ssize(rows[row]); ++col) {
      if (rows[row][col] == 'X' || rows[row][col] == 'O')
        position.Place({{row, col}, rows[row][col] == 'X' ? X : O});
    }
  }
  return position;
}

// The kind that the refusal names, or empty if X may take the cell.
std::string FoulAt(const Position& position, Cell cell) {
  const absl::Status status = position.CheckLegal({cell, X});
  for (const char* kind : {"overline", "double four", "double three"}) {
    if (absl::StrContains(status.message(), kind)) return kind;
  }
  return std::string(status.message());
}

// Of the drawing's `*`. Free rows are added below, up to five.
std::string FoulOf(std::vector<std::string> drawing) {
  drawing.resize(std::max<size_t>(drawing.size(), 5), std::string(drawing[0].size(), '.'));
  const auto row =
      std::ranges::find_if(drawing, [](auto& cells) { return absl::StrContains(cells, '*'); });
  return FoulAt(PositionOf(drawing),
                {static_cast<int>(row - drawing.begin()), static_cast<int>(row->find('*'))});
}

TEST(Renju, FillsInItsRulesAndRefusesOthers) {
  EXPECT_EQ(*Resolve({.renju = true}),
            (Rules{15, 15, 5, false, TurnOrder::kPlayerOneFirst, {}, false, true}));
  EXPECT_THAT(Resolve({.rows = 5, .cols = 25, .renju = true}), Succeeds());
  for (Rules rules : {Rules{.rows = 4},
                      {.rows = 15, .cols = 26},
                      {.win_length = 6},
                      {.exact_length = true},
                      {.turn_order = TurnOrder::kPlayerTwoFirst},
                      {.turn_order = TurnOrder::kAlternate},
                      {.gravity = true}}) {
    rules.renju = true;
    EXPECT_THAT(Resolve(rules), IsRefused("INVALID_RULES: renju needs"));
  }
}

TEST(Renju, OnlyPlayerTwoWinsWithSix) {
  EXPECT_EQ(FoulOf({"XXX*XX."}), "overline");
  Position position = PositionOf({"OOO.OO", "......", "......", "......", "......"});
  position.Place({{0, 3}, O});
  EXPECT_EQ(position.winning_line(), (Line{{0, 0}, {0, 5}}));
}

TEST(Renju, AFiveOutweighsAnyFoul) {
  EXPECT_EQ(FoulOf({"XXX*XX", "...X..", "...X..", "...X..", "...X.."}), "");
}

TEST(Renju, OneLineCanHoldTwoFours) {
  EXPECT_EQ(FoulOf({"X.X*X.X"}), "double four");
  EXPECT_EQ(FoulOf({"XX.*X.XX"}), "double four");
  EXPECT_EQ(FoulOf({".XX*X.."}), "");
  EXPECT_EQ(FoulOf({"XX.X*X.X"}), "");  // Filling the first gap makes six.
}

TEST(Renju, AThreeNeedsRoomForAStraightFour) {
  // clang-format off
  EXPECT_EQ(FoulOf({".......",
                    "..XX*..",
                    "....X..",
                    "....X..",
                    ".......",
                    "......."}), "double three");
  EXPECT_EQ(FoulOf({".......",
                    "O.XX*.O",
                    "....X..",
                    "....X..",
                    ".......",
                    "......."}), "");
  // clang-format on
}

TEST(Renju, AThreeThatOnlyAForbiddenMoveExtendsIsNone) {
  // clang-format off
  std::vector<std::string> drawing = {".......",
                                      ".XX*..O",
                                      "...XX..",
                                      "...XX..",
                                      "....X..",
                                      "......."};
  // clang-format on
  EXPECT_EQ(FoulOf(drawing), "");  // The cell to the right of * would make two fours.
  drawing[4][4] = '.';
  EXPECT_EQ(FoulOf(drawing), "double three");
}

TEST(Renju, AgreesWithThePlainDefinitionsOnRandomBoards) {
  std::mt19937 random(kSeed);
  std::map<std::string, int> met;
  for (int round = 0; round < 250; ++round) {
    PlainBoard board(7 + random() % 6, round % 10 == 0 ? 20 : 7 + random() % 6);
    const unsigned percent_of_x = 15 + random() % 25;
    for (std::string& row : board.rows) {
      for (char& cell : row)
        cell = random() % 100 < percent_of_x ? 'X' : random() % 20 == 0 ? 'O' : '.';
    }
    const Position position = PositionOf(board.rows);
    for (int i = 0; i < position.rules().area(); ++i) {
      const Cell cell{i / position.rules().cols, i % position.rules().cols};
      if (board.At(cell) != '.') continue;
      const std::string foul = board.RenjuFoul(cell);
      ASSERT_EQ(FoulAt(position, cell), foul) << Name(cell) << testing::PrintToString(board.rows);
      ASSERT_TRUE(position.IsLegal({cell, O}));
      ++met[foul];
    }
  }
  for (const char* kind : {"overline", "double four", "double three"})
    EXPECT_GT(met[kind], 100) << kind;
  EXPECT_GT(PlainBoard::false_threes, 100);
}

}  // namespace
}  // namespace tictactoe::service
