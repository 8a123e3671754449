#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/service/bot/minimax.h"

namespace tictactoe::service {

// The drawing has the board's first rows, of X, O and dots. Any mark is taken to be legal.
inline Turn TurnIn(const Rules& rules, const std::vector<std::string>& drawing, Player player) {
  Position position(*Resolve(rules));
  for (int row = 0; row < std::ssize(drawing); ++row) {
    for (int col = 0; col < std::ssize(drawing[row]); ++col) {
      if (drawing[row][col] != '.')
        position.Place({{row, col}, drawing[row][col] == 'X' ? Player::kOne : Player::kTwo});
    }
  }
  return position.TurnOf(player);
}

// The reverse, for a failure's message.
inline std::string Draw(const Position& position) {
  std::string drawing;
  for (int index = 0; index < position.rules().area(); ++index) {
    const Cell cell{index / position.rules().cols, index % position.rules().cols};
    if (cell.col == 0) drawing += '\n';
    drawing += ".XO"[static_cast<int>(position.MarkAt(cell))];
  }
  return drawing;
}

inline bool CanWinAtOnce(Position& position, Player player) {
  return std::ranges::any_of(LegalCells(position, player), [&](Cell cell) {
    return Wins(position, {cell, player});
  });
}

// Adds either player's marks at random until `free` cells are left, and never lets either player
// win at once. So the threats that remain are the ones that take a search to settle.
inline Position QuietPosition(const Rules& rules, int free, std::mt19937& random) {
  while (true) {
    Position position(rules);
    for (int tries = 0; tries < 6 * rules.area(); ++tries) {
      if (rules.area() - position.mark_count() <= free) return position;
      const int col = static_cast<int>(random() % rules.cols);
      const Move move{rules.gravity ? position.LandingCell(col)
                                    : Cell{static_cast<int>(random() % rules.rows), col},
                      random() % 2 == 0 ? Player::kOne : Player::kTwo};
      if (!position.IsLegal(move)) continue;
      position.Place(move);
      if (CanWinAtOnce(position, Player::kOne) || CanWinAtOnce(position, Player::kTwo))
        position.Undo(move);
    }
  }
}

}  // namespace tictactoe::service
