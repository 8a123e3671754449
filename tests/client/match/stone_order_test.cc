#include "client/match/stone_order.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "tests/support/seed.h"

namespace tictactoe::match {
namespace {

constexpr int kBoardSide = 12;
using Marked = std::set<std::pair<int, int>>;

bool HasExactlyFive(const Marked& stones) {
  for (const auto& [row, col] : stones) {
    for (const auto& [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
      int length = 0;
      while (stones.contains({row + length * down, col + length * right})) ++length;
      if (length == 5 && !stones.contains({row - down, col - right})) return true;
    }
  }
  return false;
}

TEST(StoneOrder, NoPositionWithoutFiveHasOneOnTheWay) {
  std::mt19937 random(kSeed);
  int reordered = 0;
  for (int game = 0; game < 100; ++game) {
    Marked position;
    for (int tries = 0; tries < 120; ++tries) {
      const auto [stone, added] = position.emplace(random() % kBoardSide, random() % kBoardSide);
      if (added && HasExactlyFive(position)) position.erase(stone);
    }
    std::vector<v1::Cell> stones;
    for (const auto& [row, col] : position) {
      stones.emplace_back().set_row(row);
      stones.back().set_col(col);
    }
    OrderToAvoidFive(stones);
    Marked placed;
    bool in_listed_order = true;
    for (const v1::Cell& stone : stones) {
      const auto at = placed.emplace(stone.row(), stone.col()).first;
      in_listed_order &= std::next(at) == placed.end();
      ASSERT_FALSE(HasExactlyFive(placed)) << "in game " << game;
    }
    ASSERT_EQ(placed, position);
    reordered += in_listed_order ? 0 : 1;
  }
  EXPECT_GT(reordered, 50);
}

}  // namespace
}  // namespace tictactoe::match
