#include "tests/bench/games.h"

#include <algorithm>
#include <map>
#include <random>

namespace tictactoe::bench {
namespace {

using Cell = std::pair<int, int>;

bool Wins(std::map<Cell, int>& board, Cell cell) {
  for (const auto& [down, right] : {Cell{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    int run = 0;
    for (int i = 1 - kWinLength; i < kWinLength; ++i) {
      run = board[{cell.first + i * down, cell.second + i * right}] == board[cell] ? run + 1 : 0;
      if (run == kWinLength) return true;
    }
  }
  return false;
}

KnownGame RandomGame(std::mt19937& random) {
  KnownGame game;
  for (int i = 0; i < kSide * kSide; ++i) game.cells.emplace_back(i / kSide, i % kSide);
  std::shuffle(game.cells.begin(), game.cells.end(), random);
  std::map<Cell, int> board;
  for (int i = 0; i < std::ssize(game.cells); ++i) {
    board[game.cells[i]] = 1 + i % 2;
    if (!Wins(board, game.cells[i])) continue;
    game.winner = 1 + i % 2;
    game.cells.resize(i + 1);
  }
  return game;
}

}  // namespace

const std::vector<KnownGame>& KnownGames() {
  static const std::vector<KnownGame> games = [] {
    std::mt19937 random(348);
    std::vector<KnownGame> made(1000);
    for (KnownGame& game : made) game = RandomGame(random);
    return made;
  }();
  return games;
}

}  // namespace tictactoe::bench
