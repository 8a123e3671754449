#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"

namespace tictactoe::service {

using Duration = std::chrono::microseconds;
using Time = std::chrono::sys_time<Duration>;

enum class Player : uint8_t { kNobody = 0, kOne = 1, kTwo = 2 };

constexpr Player Opponent(Player player) {
  return player == Player::kOne ? Player::kTwo : Player::kOne;
}

// 0 for player 1, and 1 for player 2.
constexpr int IndexOf(Player player) { return static_cast<int>(player) - 1; }

// A place on the board, or the step between two.
struct Cell {
  int row = 0;
  int col = 0;

  auto operator<=>(const Cell&) const = default;
  constexpr Cell operator+(Cell step) const { return {row + step.row, col + step.col}; }
  constexpr Cell operator*(int times) const { return {row * times, col * times}; }
};

// Row, column, diagonal and anti-diagonal, each pointing in reading order. When one move makes
// several lines, the first of these is reported.
inline constexpr Cell kDirections[] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

struct Line {
  Cell first;
  Cell last;

  bool operator==(const Line&) const = default;
};

struct Move {
  Cell cell;
  Player player = Player::kNobody;
  bool drop = false;  // The row is 0, and the mark is to fall in its column.

  bool operator==(const Move&) const = default;
};

// For the messages of refusals.
inline std::string Name(Player player) { return absl::StrCat("player ", static_cast<int>(player)); }
inline std::string Name(Cell cell) { return absl::StrCat("(", cell.row, ", ", cell.col, ")"); }

}  // namespace tictactoe::service
