// The bot under gravity and renju.

#include <map>
#include <random>

#include "tests/service/bot/positions.h"
#include "tests/service/bot/table.h"
#include "tests/support/seed.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::service {
namespace {

using enum BotLevel;
using enum Player;

const Rules kConnectFour{.rows = 6, .cols = 7, .win_length = 4, .gravity = true};

TEST(EveryLevel, PlaysOnlyLegalMovesFromRandomPositions) {
  std::mt19937 random(kSeed);
  const Rules kinds[] = {kConnectFour,
                         {.rows = 3, .cols = 4, .gravity = true},
                         {.rows = 70, .win_length = 4, .exact_length = true, .gravity = true},
                         {.rows = 7, .renju = true},
                         {.rows = 9, .renju = true}};
  int forbidden_cells_met = 0;
  for (int round = 0; round < 100; ++round) {
    Position position(*Resolve(kinds[round % std::size(kinds)]));
    const Rules& rules = position.rules();
    // Two marks in three are X's, so that renju forbids much. None may end the game.
    for (int tries = std::min<int>(rules.area() - 1, random() % 90); tries > 0; --tries) {
      const int col = random() % rules.cols;
      const Cell cell = rules.gravity ? position.LandingCell(col)
                                      : Cell{static_cast<int>(random() % rules.rows), col};
      const Move move{cell, random() % 3 == 0 ? kTwo : kOne};
      forbidden_cells_met += position.IsLegal({cell, kTwo}) && !position.IsLegal({cell, kOne});
      if (!position.IsLegal(move)) continue;
      position.Place(move);
      if (position.winning_line()) position.Undo(move);
    }
    for (const Player player : {kOne, kTwo}) {
      for (const BotLevel level : {kEasy, kMedium, round < 25 ? kBest : kEasy}) {
        const Cell cell = SuggestMove(position.TurnOf(player), level, round).value().cell;
        EXPECT_TRUE(position.IsLegal({cell, player})) << "round " << round;
      }
    }
  }
  EXPECT_GT(forbidden_cells_met, 10);
}

TEST(EveryLevel, DropsToTheBottomOfTheLargestBoard) {
  for (const BotLevel level : {kEasy, kMedium, kBest}) {
    EXPECT_EQ(Table({.rows = 1000, .win_length = 4, .gravity = true}).Suggest(level).row, 999);
  }
}

TEST(Best, DoesNotPlayUnderTheOpponentsWinningCell) {
  const Turn turn = TurnIn(kConnectFour, {"", "", "", "", "OOO....", "XXO.X.X"}, kOne);
  for (uint64_t seed = 0; seed < 3; ++seed) EXPECT_NE(SuggestMove(turn, kBest, seed)->cell.col, 3);
}

TEST(Best, BeatsMediumAtConnectFour) {
  Record record;
  for (const Player bot : {kOne, kTwo, kOne, kTwo}) {
    const uint64_t seed = record.won + record.drawn + record.lost;
    record.Add(Table(kConnectFour)
                   .PlayOut(bot == kOne ? kBest : kMedium, bot == kOne ? kMedium : kBest, seed),
               bot);
  }
  EXPECT_EQ(record.won, 4);
}

// X can't take (4, 4), which would make six.
const std::vector<std::string> kOverlineTrap = {"X........", ".........", "..O......", "...O.....",
                                                ".XXX.XX..", ".....O...", "......X.."};

TEST(Best, MakesAFourThatBlackMayNotBlock) {
  Turn turn = TurnIn({.rows = 9, .renju = true}, kOverlineTrap, kTwo);
  const Cell cell = SuggestMove(turn, kBest, 0).value().cell;
  EXPECT_EQ(cell, (Cell{1, 1}));

  turn.board.Place({cell, kTwo});
  turn.player = kOne;
  for (const BotLevel level : {kEasy, kMedium, kBest}) {
    EXPECT_TRUE(Position(turn).IsLegal({SuggestMove(turn, level, 0).value().cell, kOne}));
  }
}

TEST(EveryLevel, HasNoMoveWhenEveryFreeCellIsForbidden) {
  const Turn turn = TurnIn({.rows = 5, .cols = 6, .renju = true},
                           {"XXX.XX", "OOXOOO", "XOOOXO", "OXOOXO", "OOXXOX"}, kOne);
  for (const BotLevel level : {kEasy, kMedium, kBest, kRandom})
    EXPECT_THAT(SuggestMove(turn, level, 0), test::IsRefused("FORBIDDEN_MOVE"));
}

TEST(RandomLevel, PicksEachLegalCellAsOftenEvenWhenOneWins) {
  const Turn turn =
      TurnIn({.rows = 2, .cols = 5, .win_length = 3, .gravity = true}, {"O....", "XX..O"}, kOne);
  std::map<std::pair<int, int>, int> counts;
  for (uint64_t seed = 0; seed < 4000; ++seed) {
    const Cell cell = SuggestMove(turn, kRandom, seed).value().cell;
    ++counts[{cell.row, cell.col}];
  }
  const auto about_a_quarter = [](int row, int col) {
    return testing::Pair(std::pair(row, col), testing::AllOf(testing::Gt(900), testing::Lt(1100)));
  };
  EXPECT_THAT(counts, testing::ElementsAre(about_a_quarter(0, 1), about_a_quarter(0, 4),
                                           about_a_quarter(1, 2), about_a_quarter(1, 3)));
}

}  // namespace
}  // namespace tictactoe::service
