#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>
#include <random>
#include <set>

#include "service/engine/game.h"

namespace tictactoe::service {
namespace {

struct Tally {
  std::array<int, 3> by_winner{};
  std::map<int, int> wins_by_length;
};

void PlayEveryGame(Game& game, std::vector<Cell>& free_cells, Tally& tally) {
  const GameStatus status = game.status();
  if (status.over()) {
    ++tally.by_winner[static_cast<int>(status.winner)];
    if (status.winner != Player::kNobody) ++tally.wins_by_length[status.move_count];
    return;
  }
  for (size_t i = status.move_count; i < free_cells.size(); ++i) {
    std::swap(free_cells[status.move_count], free_cells[i]);
    ASSERT_TRUE(game.Play({free_cells[status.move_count], status.next_player}).ok());
    PlayEveryGame(game, free_cells, tally);
    game.Truncate(status.move_count);
    std::swap(free_cells[status.move_count], free_cells[i]);
  }
}

std::vector<Cell> CellsOf(const Rules& rules) {
  std::vector<Cell> cells;
  for (int i = 0; i < rules.area(); ++i) cells.push_back({i / rules.cols, i % rules.cols});
  return cells;
}

Tally TallyOfEveryGame(int side) {
  Game game(*Resolve({.rows = side, .turn_order = TurnOrder::kPlayerOneFirst}), Moment());
  std::vector<Cell> cells = CellsOf(game.rules());
  Tally tally;
  PlayEveryGame(game, cells, tally);
  return tally;
}

// The counts are OEIS A061526 to A061529, as draws, X wins and O wins.
TEST(PublishedCounts, TwoByTwo) {
  EXPECT_THAT(TallyOfEveryGame(2).by_winner, testing::ElementsAre(0, 24, 0));
}

TEST(PublishedCounts, ThreeByThree) {
  const Tally tally = TallyOfEveryGame(3);
  EXPECT_THAT(tally.by_winner, testing::ElementsAre(46'080, 131'184, 77'904));
  const std::map<int, int> published{{5, 1440}, {6, 5328}, {7, 47'952}, {8, 72'576}, {9, 81'792}};
  EXPECT_EQ(tally.wins_by_length, published);
}

// Each set has the positions after that many moves, as their cells in reading order.
void VisitPositions(Game& game, std::string& cells, std::vector<std::set<std::string>>& seen) {
  const GameStatus status = game.status();
  const int played = status.move_count;
  if (!seen[played].insert(cells).second || status.over() || played + 1 == std::ssize(seen)) return;
  for (int col = 0; col < game.rules().cols; ++col) {
    const auto answer = game.Play({{0, col}, status.next_player, /*drop=*/true});
    if (!answer.ok()) continue;
    char& cell = cells[answer->last_cell->row * game.rules().cols + col];
    cell = "XO"[played % 2];
    VisitPositions(game, cells, seen);
    cell = '.';
    game.Truncate(played);
  }
}

// OEIS A212693.
TEST(PublishedCounts, ConnectFourPositions) {
  Game game(*Resolve({6, 7, 4, false, TurnOrder::kPlayerOneFirst, {}, /*gravity=*/true}), Moment());
  std::string cells(game.rules().area(), '.');
  std::vector<std::set<std::string>> seen(9);
  VisitPositions(game, cells, seen);
  std::vector<size_t> counts;
  for (const auto& positions : seen) counts.push_back(positions.size());
  EXPECT_THAT(counts, testing::ElementsAre(1, 7, 49, 238, 1120, 4263, 16'422, 54'859, 184'275));
}

// The oracle: measures every run on the board.
std::optional<Line> Scan(const Game& game) {
  const Rules& rules = game.rules();
  const std::vector<std::string> board = game.BoardRows();
  const auto at = [&](Cell cell) { return rules.Contains(cell) ? board[cell.row][cell.col] : '.'; };
  for (const Cell step : {Cell{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    for (const Cell first : CellsOf(rules)) {
      if (at(first) == '.' || at(first + step * -1) == at(first)) continue;
      int length = 1;
      while (at(first + step * length) == at(first)) ++length;
      if (length == rules.win_length || (length > rules.win_length && !rules.exact_length)) {
        return Line{first, first + step * (length - 1)};
      }
    }
  }
  return std::nullopt;
}

int Pick(int lowest, int highest) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(lowest, highest + 1));
}

// Fills the board at random, mostly with one player's marks so that long runs form, and now and
// then takes moves back.
void HoldAgainstScan(int rows, int cols, int win_length) {
  Game game(*Resolve({rows, cols, win_length, Pick(0, 1) == 1, TurnOrder::kFree}), Moment());
  std::mt19937 random(Pick(0, 1'000'000));
  std::vector<Cell> cells = CellsOf(game.rules());
  const Player favoured = Pick(0, 1) == 0 ? Player::kOne : Player::kTwo;
  const unsigned odds = Pick(2, 30);
  for (int steps = 0; steps < 2 * rows * cols; ++steps) {
    if (game.status().over() || random() % 16 == 0) {
      game.Truncate(std::max<int>(0, game.length() - 1 - static_cast<int>(random() % 4)));
    }
    const int played = game.length();
    std::swap(cells[played], cells[played + random() % (cells.size() - played)]);
    const Player player = random() % odds == 0 ? Opponent(favoured) : favoured;
    const GameStatus status = game.Play({cells[played], player}).value();
    const std::optional<Line> line = Scan(game);
    RC_ASSERT(status.winning_line == line);
    RC_ASSERT(status.winner == (line ? player : Player::kNobody));
    RC_ASSERT(status.over() == (line || game.length() == rows * cols));
  }
}

TEST(WinDetection, LineCountersAgreeWithAScan) {
  EXPECT_TRUE(rc::check([] {
    const int side = Pick(1, 9);
    HoldAgainstScan(side, side, side);
  }));
}

TEST(WinDetection, RunLengthsAgreeWithAScan) {
  EXPECT_TRUE(rc::check([] {
    const int rows = Pick(1, 11);
    const int cols = Pick(1, 11);
    HoldAgainstScan(rows, cols, Pick(1, std::max(rows, cols)));
  }));
}

TEST(WinDetection, FollowsALineAcrossTheBoardsTiles) {
  for (const Cell step : kDirections) {
    for (int shift = 0; shift < 7; ++shift) {
      const Cell first = Cell{16, 16} + step * -shift;
      for (int last = 0; last < 6; ++last) {
        Game game(*Resolve({40, 40, 6, false, TurnOrder::kFree}), Moment());
        for (int i = 1; i < 6; ++i)
          ASSERT_FALSE(game.Play({first + step * ((last + i) % 6), Player::kTwo})->over());
        EXPECT_EQ(game.Play({first + step * last, Player::kTwo})->winning_line,
                  (Line{first, first + step * 5}));
      }
    }
  }
}

TEST(WinDetection, ReachesTheEdgesOfTheLargestBoard) {
  for (const int win_length : {900, 1000}) {
    Game game(*Resolve({1000, 1000, win_length, true, TurnOrder::kFree}), Moment());
    for (int i = 0; i < win_length; ++i) {
      const int row = 999 - i * 7 % win_length;
      ASSERT_EQ(game.Play({{row, 999 - row}, Player::kTwo})->over(), i == win_length - 1);
    }
    EXPECT_EQ(game.status().winning_line, (Line{{1000 - win_length, win_length - 1}, {999, 0}}));
  }
}

}  // namespace
}  // namespace tictactoe::service
