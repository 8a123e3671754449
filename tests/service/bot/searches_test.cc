// The searches for five in a row and for Connect Four, against plain ones that use only the engine.

#include <climits>
#include <random>
#include <set>

#include "service/bot/five/shape_board.h"
#include "service/bot/searches.h"
#include "tests/service/bot/table.h"

namespace tictactoe::service {
namespace {

using enum Player;

bool Wins(Position& position, Move move) {
  position.Place(move);
  const bool wins = position.winning_line().has_value();
  position.Undo(move);
  return wins;
}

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

// 1 if the move wins by force within `plies`, counting itself, -1 if it loses by then, and else 0.
int Outcome(Position& position, Move move, int plies = INT_MAX) {
  position.Place(move);
  int outcome = 1;
  if (!position.winning_line()) {
    if (position.full() || plies == 1) outcome = 0;
    for (int col = 0; col < position.rules().cols && outcome > -1 && plies > 1; ++col) {
      const Move reply{position.LandingCell(col), Opponent(move.player)};
      if (reply.cell.row >= 0) outcome = std::min(outcome, -Outcome(position, reply, plies - 1));
    }
  }
  position.Undo(move);
  return outcome;
}

// With gravity, the best outcome of any of the player's moves. The board must not be full.
int BestOutcome(Position& position, Player player, int plies) {
  int best = -1;
  for (int col = 0; col < position.rules().cols; ++col) {
    const Cell cell = position.LandingCell(col);
    if (cell.row >= 0) best = std::max(best, Outcome(position, {cell, player}, plies));
  }
  return best;
}

TEST(Best, PlaysConnectFourEndingsPerfectly) {
  std::mt19937 random(72);
  int choices_that_mattered = 0;
  for (int round = 0; round < 1500; ++round) {
    Position position(
        *Resolve({.rows = 5 + round % 2, .cols = 7, .win_length = 4, .gravity = true}));
    Player player = kOne;
    for (int tries = 0; tries < 300 && position.rules().area() - position.mark_count() > 10;
         ++tries) {
      const Move move{position.LandingCell(static_cast<int>(random() % 7)), player};
      if (move.cell.row < 0 || Wins(position, move)) continue;
      position.Place(move);
      player = Opponent(player);
    }
    if (position.rules().area() - position.mark_count() > 10) continue;
    std::set<int> outcomes;
    for (int col = 0; col < 7; ++col) {
      if (const Cell cell = position.LandingCell(col); cell.row >= 0)
        outcomes.insert(Outcome(position, {cell, player}));
    }
    const Cell chosen = SuggestMove(position.TurnOf(player), BotLevel::kBest, round).value();
    ASSERT_EQ(Outcome(position, {chosen, player}), *outcomes.rbegin()) << round;
    choices_that_mattered += outcomes.size() > 1;
  }
  EXPECT_GT(choices_that_mattered, 50);
}

// Fills a board at random, never with a win. On the way, checks the Connect Four search wherever
// the engine can quickly tell the best outcome: in an ending, or given a win in three plies.
// Returns how many wins the search had to find.
int CheckConnectFourSearchWhileFilling(const Rules& rules, std::mt19937& random) {
  constexpr int kEndingCells = 5;
  Position position(rules);
  int wins = 0;
  for (int tries = 0; tries < 4 * rules.area(); ++tries) {
    const Player player = random() % 2 == 0 ? kOne : kTwo;
    const Move move{position.LandingCell(static_cast<int>(random() % rules.cols)), player};
    if (move.cell.row < 0 || Wins(position, move)) continue;
    position.Place(move);
    if (position.full()) break;
    // The search is never asked when either player can win at once.
    if (BestOutcome(position, kOne, 1) == 1 || BestOutcome(position, kTwo, 1) == 1) continue;

    const bool is_ending = rules.area() - position.mark_count() <= kEndingCells;
    const int plies = is_ending ? kEndingCells : 3;
    const int best = BestOutcome(position, player, plies);
    if (!is_ending && best != 1) continue;
    const std::optional<Cell> cell = SearchConnectFour(position.TurnOf(player), random());
    // The search may recommend nothing only if every move loses.
    EXPECT_EQ(cell ? Outcome(position, {*cell, player}, plies) : -1, best);
    wins += best == 1;
  }
  return wins;
}

TEST(ConnectFourSearch, AgreesWithTheEngineOnEveryBoardSizeThatItAccepts) {
  std::mt19937 random(73);
  for (int rows = 1; rows <= 64; ++rows) {
    for (int cols = 1; cols <= 64; ++cols) {
      const absl::StatusOr<Rules> rules =
          Resolve({.rows = rows, .cols = cols, .win_length = 4, .gravity = true});
      if (!rules.ok() || !SuitsSearchOfConnectFour(*rules)) continue;
      SCOPED_TRACE(testing::Message() << rows << "x" << cols);
      // With fewer than four columns or a single short row, any threat can be blocked.
      const bool wins_can_be_forced = cols >= 4 && rules->area() > 4;
      int wins = 0;
      for (int round = 0; round < 3 || (wins_can_be_forced && wins < 5 && round < 500); ++round) {
        wins += CheckConnectFourSearchWhileFilling(*rules, random);
      }
      EXPECT_EQ(wins > 0, wins_can_be_forced);
    }
  }
}

TEST(SpecialSearches, IgnoreRulesAboutTurnsAndTime) {
  Rules rules{.rows = 6,
              .cols = 7,
              .win_length = 5,
              .turn_order = TurnOrder::kPlayerTwoFirst,
              .clock = {.per_move = std::chrono::seconds(1)},
              .illegal_move_loses = true,
              .opening = {{5, 3}}};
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
