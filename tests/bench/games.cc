#include "tests/bench/games.h"

#include <algorithm>
#include <map>
#include <random>
#include "tests/support/seed.h"

namespace tictactoe::bench {
namespace {

using Cell = std::pair<int, int>;

bool Wins(std::map<Cell, int>& board, Cell cell, int win_length) {
  for (const auto& [down, right] : {Cell{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    int run = 0;
    for (int i = 1 - win_length; i < win_length; ++i) {
      run = board[{cell.first + i * down, cell.second + i * right}] == board[cell] ? run + 1 : 0;
      if (run == win_length) return true;
    }
  }
  return false;
}

KnownGame RandomGame(int side, int win_length, std::mt19937& random) {
  KnownGame game;
  for (int i = 0; i < side * side; ++i) game.cells.emplace_back(i / side, i % side);
  std::shuffle(game.cells.begin(), game.cells.end(), random);
  std::map<Cell, int> board;
  for (int i = 0; i < std::ssize(game.cells); ++i) {
    board[game.cells[i]] = 1 + i % 2;
    if (!Wins(board, game.cells[i], win_length)) continue;
    game.winner = 1 + i % 2;
    game.cells.resize(i + 1);
  }
  return game;
}

std::vector<KnownGame> RandomGames(int side, int win_length) {
  std::mt19937 random(kSeed);
  std::vector<KnownGame> games(1000);
  for (KnownGame& game : games) game = RandomGame(side, win_length, random);
  return games;
}

}  // namespace

const std::vector<KnownGame>& KnownGames() {
  static const std::vector<KnownGame> games = RandomGames(kSide, kWinLength);
  return games;
}

const std::vector<KnownGame>& KnownSmallGames() {
  static const std::vector<KnownGame> games = RandomGames(3, 3);
  return games;
}

}  // namespace tictactoe::bench
