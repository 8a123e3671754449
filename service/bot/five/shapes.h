#pragma once

// What a new mark would make in five in a row: a Shape along each line, and a Pattern of all four.

#include <array>
#include <cstdint>

namespace tictactoe::service::five {

// One more mark turns a two into a three, and a three into a four. An open shape leads to a four
// with two ways to win, and a closed one to a four that can be blocked.
enum class Shape : uint8_t {
  kNone,
  kOverline,
  kClosedTwo,
  kOpenTwo,
  kClosedThree,
  kOpenThree,
  kClosedFour,
  kOpenFour,
  kFive
};

// The cells on either side of a mark that can decide its shape. The farthest matter only if six in
// a row doesn't win.
inline constexpr int kReach = 5;

// A line's code is a base-3 number with a digit for each cell in reach: 0 if free, or one of these.
inline constexpr int kOwn = 1;
inline constexpr int kBlocked = 2;  // The opponent's, or off the board.
inline constexpr int kLineCodes = 59'049;

// The place value of the digit for the cell `offset` steps from the mark. 0 for the mark itself.
constexpr int WeightAt(int offset) {
  constexpr int kWeights[] = {1, 3, 9, 27, 81, 0, 243, 729, 2187, 6561, 19'683};
  return kWeights[offset + kReach];
}

// Indexed by a line's code.
const std::array<Shape, kLineCodes>& Shapes(bool exactly_five);

// kWinningFour is an open four, or two closed ones. kFourAndMore adds a three or an open two.
enum class Threat : uint8_t { kNone, kFour, kFourAndMore, kWinningFour, kFive };

struct Pattern {
  int16_t value = 0;
  Threat threat = Threat::kNone;
  bool may_be_foul = false;  // If false, renju can't forbid the move.
};

// Indexed by a cell's four shapes, at four bits each. `has_fouls` is for Black in renju.
const std::array<Pattern, 1 << 16>& Patterns(bool has_fouls);

}  // namespace tictactoe::service::five
