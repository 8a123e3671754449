#include "service/bot/five/shape_board.h"

#include <algorithm>

#include "service/bot/search_board.h"

namespace tictactoe::service::five {
namespace {

// A move that makes or stops a four or a five is within this many cells of some mark.
constexpr int kNear = 2;

Player PlayerOf(int side) { return side == 0 ? Player::kOne : Player::kTwo; }

}  // namespace

ShapeBoard::ShapeBoard(const Turn& turn)
    : rows_(turn.rules.rows),
      cols_(turn.rules.cols),
      stride_(cols_ + 2 * kReach),
      reach_(turn.rules.exact_length || turn.rules.renju ? kReach : kReach - 1),
      steps_{1, stride_, stride_ + 1, stride_ - 1},
      shapes_{Shapes(turn.rules.exact_length || turn.rules.renju).data(),
              Shapes(turn.rules.exact_length).data()},
      patterns_{Patterns(turn.rules.renju).data(), Patterns(false).data()},
      points_(static_cast<size_t>(rows_ + 2 * kReach) * stride_) {
  totals_.first = {rows_, cols_};
  totals_.last = {-1, -1};
  std::vector<int> on_board;
  for (int index = 0; index < rows_ * cols_; ++index)
    on_board.push_back(PointAt({index / cols_, index % cols_}));
  for (const int point : on_board) points_[point].free = true;
  for (const int point : on_board) {
    for (int direction = 0; direction < 4; ++direction) {
      int code = 0;
      for (int offset = -kReach; offset <= kReach; ++offset)
        code += IsFree(point + offset * steps_[direction]) ? 0 : kBlocked * WeightAt(offset);
      for (const int side : {0, 1}) {
        points_[point].codes[side][direction] = code;
        points_[point].shapes[side] |= static_cast<int>(shapes_[side][code]) << 4 * direction;
      }
    }
    AddToTotals(point, 1);
  }
  for (const int point : on_board) {
    for (const int side : {0, 1}) {
      if (turn.board.Has({CellAt(point), PlayerOf(side)})) Place(point, side);
    }
  }
  if (turn.rules.renju) renju_.emplace(turn);
}

void ShapeBoard::Place(int point, int side) {
  earlier_totals_.push_back(totals_);
  const Cell cell = CellAt(point);
  totals_.first = {std::clamp(cell.row - kNear, 0, totals_.first.row),
                   std::clamp(cell.col - kNear, 0, totals_.first.col)};
  totals_.last = {std::clamp(cell.row + kNear, totals_.last.row, rows_ - 1),
                  std::clamp(cell.col + kNear, totals_.last.col, cols_ - 1)};
  totals_.hash ^= Scramble(2 * point + side);
  AddToTotals(point, -1);
  points_[point].free = false;
  UpdateNeighbours<1>(point, side);
  if (renju_) renju_->Place({cell, PlayerOf(side)});
}

void ShapeBoard::Undo(int point, int side) {
  if (renju_) renju_->Undo({CellAt(point), PlayerOf(side)});
  UpdateNeighbours<-1>(point, side);
  points_[point].free = true;
  totals_ = earlier_totals_.back();
  earlier_totals_.pop_back();
}

int ShapeBoard::Find(int side, Threat threat) const {
  int found = -1;
  if (Count(side, threat) == 0) return found;
  ForEachFree([&](int point) {
    if (found < 0 && PatternAt(point, side).threat == threat && IsLegal(point, side)) found = point;
  });
  return found;
}

void ShapeBoard::AddToTotals(int point, int sign) {
  for (const int side : {0, 1}) {
    const Pattern pattern = PatternAt(point, side);
    totals_.values[side] += sign * pattern.value;
    totals_.threats[side][static_cast<int>(pattern.threat)] += sign;
  }
}

// Taken points are skipped: every later mark is lifted before they are free again.
template <int kSign>
void ShapeBoard::UpdateNeighbours(int point, int side) {
  for (int direction = 0; direction < 4; ++direction) {
    for (int offset = -reach_; offset <= reach_; ++offset) {
      Point& neighbour = points_[point - offset * steps_[direction]];
      if (!neighbour.free) continue;
      for (const int viewer : {0, 1}) {
        uint16_t& code = neighbour.codes[viewer][direction];
        code += kSign * (viewer == side ? kOwn : kBlocked) * WeightAt(offset);
        const uint16_t before = neighbour.shapes[viewer];
        const uint16_t after = (before & ~(15 << 4 * direction)) |
                               static_cast<int>(shapes_[viewer][code]) << 4 * direction;
        neighbour.shapes[viewer] = after;
        if (kSign < 0 || after == before) continue;
        const Pattern lost = patterns_[viewer][before], gained = patterns_[viewer][after];
        totals_.values[viewer] += gained.value - lost.value;
        --totals_.threats[viewer][static_cast<int>(lost.threat)];
        ++totals_.threats[viewer][static_cast<int>(gained.threat)];
      }
    }
  }
}

}  // namespace tictactoe::service::five
