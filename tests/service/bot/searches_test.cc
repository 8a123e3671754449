// The board of the search for five in a row against the engine, and which games get which search.

#include <random>

#include "service/bot/five/shape_board.h"
#include "service/bot/searches.h"
#include "tests/service/bot/minimax.h"
#include "tests/service/bot/table.h"

namespace tictactoe::service {
namespace {

using enum Player;

TEST(ShapeBoard, KnowsWhatWinsAndWhatIsForbiddenAsMarksComeAndGo) {
  std::mt19937 random(71);
  const Rules kinds[] = {{.rows = 8, .cols = 11, .win_length = 5},
                         {.rows = 9, .win_length = 5, .exact_length = true},
                         {.rows = 9, .renju = true}};
  int wins = 0, fouls = 0;
  for (int round = 0; round < 30; ++round) {
    Position position(*Resolve(kinds[round % 3]));
    const auto [rows, cols] = std::pair(position.rules().rows, position.rules().cols);
    five::ShapeBoard board(position.TurnOf(kOne));
    std::vector<Move> moves;
    for (int step = 0; step < 90; ++step) {
      const Move move{{static_cast<int>(random() % rows), static_cast<int>(random() % cols)},
                      random() % 3 == 0 ? kTwo : kOne};
      if (!moves.empty() && random() % 6 == 0) {
        position.Undo(moves.back());
        board.Undo(board.PointAt(moves.back().cell), IndexOf(moves.back().player));
        moves.pop_back();
      } else if (position.IsLegal(move) && !Wins(position, move)) {
        position.Place(moves.emplace_back(move));
        board.Place(board.PointAt(move.cell), IndexOf(move.player));
      }
      for (const Player player : {kOne, kTwo}) {
        int winning_cells = 0;
        for (int index = 0; index < rows * cols; ++index) {
          const Move each{{index / cols, index % cols}, player};
          if (position.MarkAt(each.cell) != kNobody) continue;
          const bool legal = position.IsLegal(each);
          ASSERT_EQ(board.IsLegal(board.PointAt(each.cell), IndexOf(player)), legal) << round;
          fouls += !legal;
          winning_cells += legal && Wins(position, each);
        }
        ASSERT_EQ(board.Count(IndexOf(player), five::Threat::kFive), winning_cells) << round;
        wins += winning_cells;
      }
    }
  }
  EXPECT_GT(std::min(wins, fouls), 100);
}

TEST(SpecialSearches, IgnoreRulesAboutTurnsTimeAndSeats) {
  Rules rules{.rows = 6,
              .cols = 7,
              .win_length = 5,
              .turn_order = TurnOrder::kPlayerTwoFirst,
              .clock = {.per_move = std::chrono::seconds(1)},
              .illegal_move_loses = true,
              .opening = {{5, 3}},
              .bots = {{kOne}}};
  EXPECT_TRUE(SuitsSearchOfFive(*Resolve(rules)));
  rules.win_length = 4;
  rules.gravity = true;
  EXPECT_TRUE(SuitsSearchOfConnectFour(*Resolve(rules)));
}

TEST(SpecialSearches, AcceptOnlyTheWaysToWinThatTheyKnow) {
  const auto five = [](const Rules& rules) { return SuitsSearchOfFive(*Resolve(rules)); };
  EXPECT_TRUE(five({.rows = 32, .win_length = 5, .exact_length = true}));
  EXPECT_TRUE(five({.renju = true}));
  EXPECT_FALSE(five({.rows = 33, .win_length = 5}));
  EXPECT_FALSE(five({.rows = 15, .win_length = 6}));
  EXPECT_FALSE(five({.rows = 15, .win_length = 5, .gravity = true}));

  const auto four = [](const Rules& rules) { return SuitsSearchOfConnectFour(*Resolve(rules)); };
  EXPECT_TRUE(four({.rows = 7, .cols = 8, .win_length = 4, .gravity = true}));
  EXPECT_FALSE(four({.rows = 8, .win_length = 4, .gravity = true}));
  EXPECT_FALSE(four({.rows = 7, .win_length = 4}));
  EXPECT_FALSE(four({.rows = 7, .win_length = 5, .gravity = true}));
  EXPECT_FALSE(four({.rows = 7, .win_length = 4, .exact_length = true, .gravity = true}));
}

}  // namespace
}  // namespace tictactoe::service
