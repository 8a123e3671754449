// Measures the Connect Four solver, for docs/bot.md.
//
// With no arguments, times BEST's moves in games that it opens against each level. Otherwise solves
// the positions in the files, with no book. Each line has a position's columns from 1, and then a
// score whose sign is the outcome for the player to move.

#include <ctime>
#include <fstream>
#include <iostream>
#include <set>

#include "service/bot/bot.h"
#include "service/bot/connect_four/book.h"
#include "service/bot/connect_four/solver.h"
#include "service/engine/game.h"

namespace tictactoe::service::connect_four {
namespace {

constexpr int kGamesAgainstEachLevel = 50;

Game NewGame() {
  const Rules rules{.rows = Book::kRows,
                    .cols = Book::kCols,
                    .win_length = 4,
                    .turn_order = TurnOrder::kPlayerOneFirst,
                    .gravity = true};
  return Game(*Resolve(rules), Moment());
}

double CpuMilliseconds() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void TimeGames(const std::string& name, BotLevel opponent) {
  int wins = 0, moves = 0;
  double total_ms = 0, worst_ms = 0;
  std::set<std::vector<std::string>> last_boards;
  for (uint64_t seed = 0; seed < kGamesAgainstEachLevel; ++seed) {
    Game game = NewGame();
    while (!game.over()) {
      const Turn turn = game.TurnOf(Player::kNobody).value();
      const BotLevel level = turn.player == Player::kOne ? BotLevel::kBest : opponent;
      const double start_ms = CpuMilliseconds();
      game.Play({ChooseMove(turn, level, seed).value(), turn.player}).value();
      const double took_ms = CpuMilliseconds() - start_ms;
      if (level != BotLevel::kBest) continue;
      ++moves;
      total_ms += took_ms;
      worst_ms = std::max(worst_ms, took_ms);
    }
    wins += game.status().winner == Player::kOne;
    last_boards.insert(game.BoardRows());
  }
  std::cout << "against " << name << ": won " << wins << " of " << kGamesAgainstEachLevel << ", "
            << last_boards.size() << " different; " << moves << " moves, mean " << total_ms / moves
            << " ms, worst " << worst_ms << " ms\n";
}

// Returns whether the file had positions, and each outcome was right.
bool SolveFile(const std::string& path) {
  const double start_ms = CpuMilliseconds();
  const Grid grid(Book::kRows, Book::kCols);
  Solver solver(grid, {});
  std::ifstream file(path);
  int positions = 0, right = 0, score = 0;
  for (std::string columns; file >> columns >> score; ++positions) {
    Game game = NewGame();
    for (const char column : columns) {
      game.Play({{0, column - '1'}, game.status().next_player, /*drop=*/true}).value();
    }
    const Outcome outcome = solver.Solve(grid.StateOf(game.TurnOf(Player::kNobody).value()));
    right += outcome == OutcomeOfScore(score);
  }
  std::cout << path << ": " << right << " of " << positions << " right, in "
            << CpuMilliseconds() - start_ms << " ms\n";
  return positions > 0 && right == positions;
}

}  // namespace
}  // namespace tictactoe::service::connect_four

int main(int argc, char** argv) {
  using enum tictactoe::service::BotLevel;
  namespace connect_four = tictactoe::service::connect_four;
  if (argc == 1) {
    connect_four::TimeGames("RANDOM", kRandom);
    connect_four::TimeGames("EASY", kEasy);
    connect_four::TimeGames("MEDIUM", kMedium);
    connect_four::TimeGames("BEST", kBest);
  }
  bool all_right = true;
  for (int i = 1; i < argc; ++i) all_right &= connect_four::SolveFile(argv[i]);
  return all_right ? 0 : 1;
}
