// The searches for five in a row and for Connect Four, against plain ones that use only the engine.

#include <random>
#include <set>

#include "service/bot/five/shape_board.h"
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

// 1 if the move wins by force, 0 if it draws, and -1 if it loses.
int Outcome(Position& position, Move move) {
  position.Place(move);
  int outcome = position.full() && !position.winning_line() ? 0 : 1;
  for (int col = 0; col < position.rules().cols && outcome > -1 && !position.winning_line();
       ++col) {
    const Move reply{position.LandingCell(col), Opponent(move.player)};
    if (reply.cell.row >= 0) outcome = std::min(outcome, -Outcome(position, reply));
  }
  position.Undo(move);
  return outcome;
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

}  // namespace
}  // namespace tictactoe::service
