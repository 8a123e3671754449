#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>

#include "tests/service/bot/minimax.h"
#include "tests/service/bot/table.h"

namespace tictactoe::service {
namespace {

using enum BotLevel;
using enum Player;

int Between(int lowest, int highest) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(lowest, highest + 1));
}

Rules AnyRules(int rows, int cols) {
  return {.rows = rows,
          .cols = cols,
          .win_length = Between(1, std::max(rows, cols)),
          .exact_length = Between(0, 1) == 1};
}

// Adds marks of either player, but none that ends the game, to leave about so many free cells.
void Scatter(Table& table, int free_cells) {
  std::vector<Cell> cells = table.FreeCells();
  for (int left = std::ssize(cells); left > free_cells && !cells.empty(); cells.pop_back()) {
    std::swap(cells[Between(0, std::ssize(cells) - 1)], cells.back());
    table.Play({cells.back(), *rc::gen::element(kOne, kTwo)});
    if (table.over()) {
      table.TakeBack();
    } else {
      --left;
    }
  }
  table.to_move = *rc::gen::element(kOne, kTwo);
}

TEST(Best, NeverLosesThreeByThree) {
  for (const Player bot : {kOne, kTwo}) {
    for (uint64_t seed = 0; seed < 5; ++seed) {
      Table table({.rows = 3});
      const Record record = AgainstEveryLine(table, bot, kBest, seed);
      EXPECT_EQ(record.lost, 0) << "seed " << seed;
      EXPECT_GT(record.won, 0) << "seed " << seed;
    }
  }
}

TEST(Best, AlwaysWinsThreeInARowWhenItOpens) {
  for (const auto& [rows, cols] : {std::pair{3, 4}, {4, 3}, {4, 4}, {4, 5}}) {
    for (uint64_t seed = 0; seed < 5; ++seed) {
      Table table({.rows = rows, .cols = cols, .win_length = 3});
      const Record record = AgainstEveryLine(table, kOne, kBest, seed);
      EXPECT_GT(record.won, 0);
      EXPECT_EQ(record.drawn + record.lost, 0) << rows << "x" << cols << ", seed " << seed;
    }
  }
}

TEST(Best, DrawsFourByFourAgainstItself) {
  EXPECT_EQ(Table({.rows = 4}).PlayOut(kBest, kBest, 0), kNobody);
}

TEST(Best, AgreesWithMinimaxOnAnySmallBoard) {
  EXPECT_TRUE(rc::check([] {
    const int rows = Between(1, 5);
    Table table(AnyRules(rows, Between(2, 16 / rows)));
    Scatter(table, Between(2, 6));
    RC_PRE(table.FreeCells().size() <= 7U);
    const Position& position = table.game().position();
    Minimax minimax(position);
    const Suggestion chosen =
        SuggestMove(position.TurnOf(table.to_move), kBest, Between(0, 99)).value();
    RC_ASSERT(minimax.ScoreOfMove({chosen.cell, table.to_move}) == minimax.Score(table.to_move));
    RC_ASSERT(chosen.outcome == OutcomeOfScore(minimax.Score(table.to_move)));
  }));
}

TEST(Best, GivesTheRightOutcomeInEveryPositionOfSmallGames) {
  const Rules kinds[] = {{.rows = 3},
                         {.rows = 1, .cols = 8, .win_length = 2, .exact_length = true},
                         {.rows = 3, .cols = 4, .gravity = true}};
  std::set<Outcome> outcomes;
  for (const Rules& rules : kinds) {
    Minimax(Position(*Resolve(rules)), [&](const Turn& turn, int score) {
      ASSERT_EQ(SuggestMove(turn, kBest, 0)->outcome, OutcomeOfScore(score));
      outcomes.insert(OutcomeOfScore(score));
    }).Score(kOne);
  }
  EXPECT_EQ(outcomes.size(), 3U);
}

TEST(LowerLevels, GiveNoOutcomeEvenForAWin) {
  const Turn turn = Table({.rows = 3}, {"XX.", "OO."}).game().position().TurnOf(kOne);
  for (const BotLevel level : {kRandom, kEasy, kMedium}) {
    EXPECT_EQ(SuggestMove(turn, level, 0)->outcome, Outcome::kUnknown);
  }
}

TEST(LowerLevels, CanBeBeatenOnThreeByThreeFromEitherSideAndEasyMoreOften) {
  for (const Player bot : {kOne, kTwo}) {
    Record easy;
    Record medium;
    for (uint64_t seed = 0; seed < 10; ++seed) {
      Table table({.rows = 3});
      easy = AgainstEveryLine(table, bot, kEasy, seed, easy);
      medium = AgainstEveryLine(table, bot, kMedium, seed, medium);
    }
    EXPECT_GT(medium.lost, 0);
    EXPECT_GT(easy.lost, 3 * medium.lost);
  }
}

TEST(EveryLevel, PicksAFreeCellWhateverTheOrderOfTheMoves) {
  EXPECT_TRUE(rc::check([] {
    const int rows = Between(1, 9);
    const Rules rules = AnyRules(rows, Between(1, 9));
    Table table(rules);
    Scatter(table, Between(1, rules.area()));
    const BotLevel level = *rc::gen::element(kEasy, kMedium, kBest);
    const auto seed = *rc::gen::arbitrary<uint64_t>();
    const Cell cell = table.Suggest(level, seed);
    RC_ASSERT(std::ranges::count(table.FreeCells(), cell) == 1);

    Position reversed(table.game().rules());
    const absl::Span<const Entry> moves = table.game().moves();
    for (auto move = moves.rbegin(); move != moves.rend(); ++move) reversed.Place(move->move());
    RC_ASSERT(SuggestMove(reversed.TurnOf(table.to_move), level, seed)->cell == cell);
  }));
}

TEST(EveryLevel, VariesItsPlayWithTheSeed) {
  for (const BotLevel level : {kEasy, kMedium, kBest}) {
    for (const int side : {3, 15}) {
      Table table({.rows = side, .win_length = std::min(side, 5)});
      table.Play(Cell{side / 2, side / 2});
      std::set<int> replies;
      for (uint64_t seed = 0; seed < 8; ++seed) {
        const Cell cell = table.Suggest(level, seed);
        replies.insert(cell.row * side + cell.col);
      }
      EXPECT_GE(replies.size(), 3) << "side " << side;
    }
  }
}

}  // namespace
}  // namespace tictactoe::service
