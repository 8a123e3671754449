#pragma once

// What a new mark would make in a game of five in a row: along one line, and along its four
// together.

#include <array>
#include <cstdint>

namespace tictactoe::service::five {

// Each is one mark short of the next but one. An open shape leads to a four with two ways to win,
// and a closed one to a four that can be blocked.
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

// A line's code is a sum with a term for each of those cells: its weight, times one of these or 0.
inline constexpr int kOwn = 1;
inline constexpr int kBlocked = 2;  // The opponent's, or off the board.
inline constexpr int kLineCodes = 59'049;

// `offset` is from the mark, and is not 0.
constexpr int WeightAt(int offset) {
  constexpr int kWeights[] = {1, 3, 9, 27, 81, 0, 243, 729, 2187, 6561, 19'683};
  return kWeights[offset + kReach];
}

// By a line's code.
const std::array<Shape, kLineCodes>& Shapes(bool exactly_five);

// kWinningFour is an open four, or two closed ones. kFourAndMore starts something else as well.
enum class Threat : uint8_t { kNone, kFour, kFourAndMore, kWinningFour, kFive };

struct Prospect {
  int16_t value = 0;
  Threat threat = Threat::kNone;
  bool may_be_foul = false;  // Only then can renju forbid it.
};

// By a cell's four shapes, at four bits each. `has_fouls` is for Black in renju.
const std::array<Prospect, 1 << 16>& Prospects(bool has_fouls);

}  // namespace tictactoe::service::five
