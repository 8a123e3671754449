// A five is exactly five marks in a row, and an overline is more. A four is a line that one more
// mark makes a five, and a straight four is four in a row that can be made a five at either end. A
// three is a line that one more mark makes a straight four, if that mark is not forbidden and makes
// no five.

#include "service/engine/renju.h"

#include <algorithm>
#include <array>

#include "absl/container/inlined_vector.h"

namespace tictactoe::service {
namespace {

constexpr Player kBlack = Player::kOne;

// What lies on one side of a new mark: Black's marks, a gap, and more of them.
struct Side {
  int touching = 0;
  Cell gap;
  bool gap_is_free = false;
  int beyond_gap = 0;
};

int MarksAfter(const Board& board, Cell cell, Cell step) {
  int count = 0;
  while (count < kRenjuWinLength && board.Has({cell + step * (count + 1), kBlack})) ++count;
  return count;
}

Side ReadSide(const Board& board, Cell cell, Cell step) {
  Side side{MarksAfter(board, cell, step)};
  side.gap = cell + step * (side.touching + 1);
  side.gap_is_free = board.IsFree(side.gap);
  if (side.gap_is_free) side.beyond_gap = MarksAfter(board, side.gap, step);
  return side;
}

// What a new mark makes along one of its lines.
struct Shape {
  int run = 0;
  int fours = 0;  // One line can hold two, as X.XXX.X does.
  absl::InlinedVector<Cell, 2> straight_four_cells;
};

Shape ReadShape(const Board& board, Cell cell, Cell direction) {
  const Cell steps[] = {direction * -1, direction};
  const Side sides[] = {ReadSide(board, cell, steps[0]), ReadSide(board, cell, steps[1])};
  Shape shape{sides[0].touching + 1 + sides[1].touching};
  for (const int i : {0, 1}) {
    const Side &side = sides[i], &other = sides[1 - i];
    if (!side.gap_is_free) continue;
    const int run_with_gap_filled = shape.run + 1 + side.beyond_gap;
    if (run_with_gap_filled == kRenjuWinLength) ++shape.fours;
    if (run_with_gap_filled != 4 || !other.gap_is_free || other.beyond_gap > 0) continue;
    const Side far_end = ReadSide(board, side.gap, steps[i]);
    if (far_end.gap_is_free && far_end.beyond_gap == 0)
      shape.straight_four_cells.push_back(side.gap);
  }
  if (shape.run == 4) shape.fours = std::min(shape.fours, 1);  // Both ends finish the same four.
  return shape;
}

struct Verdict {
  bool makes_five = false;
  RenjuFoul foul = RenjuFoul::kNone;
};

Verdict Judge(const Board& board, Cell cell) {
  std::array<Shape, std::size(kDirections)> shapes;
  int longest = 0, fours = 0, threes = 0;
  for (size_t i = 0; i < shapes.size(); ++i) {
    shapes[i] = ReadShape(board, cell, kDirections[i]);
    if (shapes[i].run == kRenjuWinLength) return {.makes_five = true};
    longest = std::max(longest, shapes[i].run);
    fours += shapes[i].fours;
    threes += shapes[i].straight_four_cells.empty() ? 0 : 1;
  }
  if (longest > kRenjuWinLength) return {.foul = RenjuFoul::kOverline};
  if (fours >= 2) return {.foul = RenjuFoul::kDoubleFour};
  if (threes < 2) return {};

  // So far those only look like threes.
  Board after = board;
  after.Place({cell, kBlack});
  const auto extends = [&after](Cell next) {
    const Verdict verdict = Judge(after, next);
    return !verdict.makes_five && verdict.foul == RenjuFoul::kNone;
  };
  int proved = 0;
  for (const Shape& shape : shapes) {
    if (shape.straight_four_cells.empty()) continue;
    if (std::ranges::any_of(shape.straight_four_cells, extends)) {
      if (++proved == 2) return {.foul = RenjuFoul::kDoubleThree};
    } else if (--threes < 2) {
      break;
    }
  }
  return {};
}

}  // namespace

RenjuFoul FindRenjuFoul(const Board& board, Cell cell) { return Judge(board, cell).foul; }

bool LooksLikeDoubleThree(const Board& board, Cell cell) {
  return std::ranges::count_if(kDirections, [&](Cell direction) {
           return !ReadShape(board, cell, direction).straight_four_cells.empty();
         }) >= 2;
}

}  // namespace tictactoe::service
