#include <gmock/gmock.h>

#include <cstdlib>
#include <random>

#include "tests/service/bot/table.h"

namespace tictactoe::service {
namespace {

using enum BotLevel;
using enum Player;
using testing::AnyOf;
using Drawing = std::vector<std::string>;

constexpr Rules kGomoku{.rows = 15, .win_length = 5};
constexpr Rules kExactGomoku{.rows = 15, .win_length = 5, .exact_length = true};

// X wins in three moves, by two threes at once at 3,3.
const Drawing kDoubleThree = {".......",  //
                              "...X...",  //
                              "...X..O",  //
                              ".XX....",  //
                              ".......",  //
                              ".O...O."};

TEST(Tactics, EveryLevelTakesAWinRatherThanBlock) {
  const Table table(kGomoku, {"XX.XX", ".....", "OOOO."});
  for (const BotLevel level : {kEasy, kMedium, kBest})
    EXPECT_EQ(table.Suggest(level), (Cell{0, 2}));
}

TEST(Tactics, MediumAndBestBlockALoss) {
  const Table table(kGomoku, {"OO.OO", ".....", "..XXX"});
  for (const BotLevel level : {kMedium, kBest}) EXPECT_EQ(table.Suggest(level), (Cell{0, 2}));
}

TEST(Tactics, MediumAndBestBlockAnOpenThree) {
  const Table table(kGomoku, {".OOO.", ".....", "X...X"}, {5, 5});
  for (const BotLevel level : {kMedium, kBest}) {
    EXPECT_THAT(table.Suggest(level), AnyOf(Cell{5, 5}, Cell{5, 9}));
  }
}

TEST(Tactics, SixInARowIsNeitherAWinNorAThreatUnderExactLength) {
  const Drawing own_six = {"XXX.XX", "......", "OOOO.."};
  EXPECT_EQ(Table(kGomoku, own_six).Suggest(), (Cell{0, 3}));
  EXPECT_EQ(Table(kExactGomoku, own_six).Suggest(), (Cell{2, 4}));

  const Drawing their_six = {"OOO.OO.", ".......", "..XXX.."};
  EXPECT_EQ(Table(kGomoku, their_six).Suggest(), (Cell{0, 3}));
  EXPECT_EQ(Table(kExactGomoku, their_six).PlayOut(kBest, kBest, 0, 3), kOne);
}

TEST(Tactics, AThreeThatCanGrowOnlyOneWayIsGrownThatWayUnderExactLength) {
  // After 5,5, a fifth mark at 5,4 would make six.
  const Table table(kExactGomoku, {"X..XXX...", ".........", "...OOO..."}, {5, 3});
  for (uint64_t seed = 0; seed < 4; ++seed) EXPECT_EQ(table.Suggest(kBest, seed), (Cell{5, 9}));
}

TEST(ForcedWins, ByFoursAloneWhileTheOpponentHasAnOpenThree) {
  Table table(kGomoku,
              {"OXXX......",  //
               "....X.....",  //
               "....X.....",  //
               "..........",  //
               ".....XX...",  //
               "..........",  //
               "..........",  //
               "......OOO."},
              {3, 2});
  EXPECT_EQ(table.PlayOut(kBest, kBest, 0, 9), kOne);
}

TEST(ForcedWins, ByADoubleThreeAgainstEveryReply) {
  Table table(kGomoku, kDoubleThree, {4, 4});
  table.Play(table.Suggest());
  for (const Cell reply : table.FreeCells()) {
    table.Play(reply);
    const size_t length = table.game().moves().size();
    EXPECT_EQ(table.PlayOut(kBest, kMedium, 0, 3), kOne) << testing::PrintToString(reply);
    while (table.game().moves().size() >= length) table.TakeBack();
  }
}

TEST(ForcedWins, AreNotTrustedWhenCounterFoursComeFirst) {
  // O would answer the double three with a four and a three at once, at 12,4.
  Table table(kGomoku, kDoubleThree, {0, 7});
  for (const Cell cell : {Cell{12, 1}, {12, 2}, {12, 3}, {11, 4}, {10, 4}})
    table.Play({cell, kTwo});
  table.Play({{12, 0}, kOne});
  table.to_move = kOne;
  EXPECT_NE(table.Suggest(), (Cell{3, 10}));
  EXPECT_NE(table.PlayOut(kBest, kBest, 0, 8), kTwo);
}

TEST(ForcedWins, OfTheOpponentAreHeadedOff) {
  // X would make two fours at once at 0,4. O's own marks tempt it elsewhere.
  const Drawing drawing = {"OXXX......",  //
                           "..........",  //
                           "....X.....",  //
                           "....X.....",  //
                           "....X.....",  //
                           "....O.....",  //
                           "..........",  //
                           "........OO"};
  EXPECT_EQ(Table(kGomoku, drawing).PlayOut(kBest, kBest, 0, 3), kOne);
  Table table(kGomoku, drawing);
  table.to_move = kTwo;
  EXPECT_NE(table.PlayOut(kBest, kBest, 0, 8), kOne);
}

TEST(LongLines, AreBuiltAndBlocked) {
  for (const Rules& rules :
       {Rules{.rows = 10, .win_length = 10}, Rules{.rows = 1, .cols = 1000, .win_length = 40}}) {
    Table unopposed(rules);
    for (int i = 0; i < 2 * rules.win_length && !unopposed.over(); ++i) {
      unopposed.Play({unopposed.Suggest(), kOne});
      unopposed.to_move = kOne;
    }
    EXPECT_EQ(unopposed.winner(), kOne);
    EXPECT_EQ(Table(rules).PlayOut(kMedium, kBest, 0, 60), kNobody);
  }
}

TEST(SlowHugeBoard, PlayStartsInTheMiddleAndStaysNearTheMarks) {
  Table table({.rows = 1000, .win_length = 5});
  const Cell opening = table.Suggest();
  EXPECT_LE(std::abs(opening.row - 500) + std::abs(opening.col - 500), 8);
  table.Play(Cell{990, 20});
  const Cell reply = table.Suggest();
  EXPECT_LE(std::abs(reply.row - 990) + std::abs(reply.col - 20), 4);
}

TEST(SlowHugeBoard, AForcedWinIsFoundAmongThousandsOfMarks) {
  Table table({.rows = 1000, .win_length = 5}, kDoubleThree, {985, 985});
  std::mt19937 random(1);
  for (int row = 0; row < 970; row += 10) {
    for (int col = 0; col < 1000; col += 10) {
      const Cell cell{row + static_cast<int>(random() % 8), col + static_cast<int>(random() % 8)};
      table.Play({cell, random() % 2 == 0 ? kOne : kTwo});
    }
  }
  table.to_move = kOne;
  EXPECT_EQ(table.PlayOut(kBest, kBest, 0, 5), kOne);
}

TEST(SlowHugeBoard, ALineOfNineHundredIsFinishedOrBlocked) {
  Table table({.rows = 1000, .win_length = 900});
  for (int i = 0; i < 900; ++i) {
    if (i != 333) table.Play({{i, 999 - i}, kOne});
  }
  for (const Player player : {kOne, kTwo}) {
    table.to_move = player;
    EXPECT_EQ(table.Suggest(), (Cell{333, 666}));
  }
}

TEST(SlowHugeBoard, TheLastFreeCellIsFound) {
  Position position(*Resolve({.rows = 1000, .win_length = 5}));
  for (int index = 1; index < position.rules().area(); ++index) {
    const Cell cell{index / 1000, index % 1000};
    position.Place({cell, (cell.row + cell.col / 2) % 2 == 0 ? kOne : kTwo});
  }
  EXPECT_EQ(SuggestMove(position.TurnOf(kOne), kBest, 0)->cell, (Cell{0, 0}));
}

// The levels take turns to open.
int WinsInTwentyGames(BotLevel level, BotLevel opponent) {
  int wins = 0;
  for (uint64_t seed = 0; seed < 20; seed += 2) {
    wins += Table(kGomoku).PlayOut(level, opponent, seed) == kOne;
    wins += Table(kGomoku).PlayOut(opponent, level, seed + 1) == kTwo;
  }
  return wins;
}

TEST(SlowMatch, MediumBeatsEasy) { EXPECT_GE(WinsInTwentyGames(kMedium, kEasy), 16); }

TEST(SlowMatch, BestBeatsMedium) { EXPECT_GE(WinsInTwentyGames(kBest, kMedium), 16); }

}  // namespace
}  // namespace tictactoe::service
