#pragma once

#include <optional>
#include <vector>

#include "service/bot/five/shapes.h"
#include "service/engine/position.h"

namespace tictactoe::service::five {

// A board that knows, for each free cell, what either side would make there. Sides are 0 and 1, and
// a point is a cell's index in a grid with a margin around the board.
class ShapeBoard {
 public:
  explicit ShapeBoard(const Turn& turn);

  void Place(int point, int side);
  // Lifts the latest mark.
  void Undo(int point, int side);

  bool IsFree(int point) const { return points_[point].free; }
  // The point must be free.
  bool IsLegal(int point, int side) const {
    return !PatternAt(point, side).may_be_foul || renju_->IsLegal({CellAt(point), Player::kOne});
  }
  Pattern PatternAt(int point, int side) const {
    return patterns_[side][points_[point].shapes[side]];
  }

  // Totals of the side's patterns, over all free points.
  int Value(int side) const { return totals_.values[side]; }
  int Count(int side, Threat threat) const {
    return totals_.threats[side][static_cast<int>(threat)];
  }
  // A legal point with that threat, or -1.
  int Find(int side, Threat threat) const;

  // Calls `visit(point)` for each free point that is near enough to the marks to matter.
  template <typename Visit>
  void ForEachFree(Visit visit) const {
    const Cell first = totals_.first, last = totals_.last;
    for (int row = first.row; row <= last.row; ++row) {
      for (int point = PointAt({row, first.col}); point <= PointAt({row, last.col}); ++point) {
        if (IsFree(point)) visit(point);
      }
    }
  }

  const std::array<int, 4>& steps() const { return steps_; }
  uint64_t hash() const { return totals_.hash; }
  int PointAt(Cell cell) const { return (cell.row + kReach) * stride_ + cell.col + kReach; }
  Cell CellAt(int point) const { return {point / stride_ - kReach, point % stride_ - kReach}; }

 private:
  struct Point {
    std::array<std::array<uint16_t, 4>, 2> codes{};  // By side and direction.
    std::array<uint16_t, 2> shapes{};                // By side. Updated only while free.
    bool free = false;
  };
  struct Totals {
    std::array<int, 2> values{};
    std::array<std::array<int, 5>, 2> threats{};
    uint64_t hash = 0;
    Cell first, last;  // The corners of what ForEachFree visits.
  };

  // Adds a point's patterns to the totals, or with -1 takes them out.
  void AddToTotals(int point, int sign);
  // Updates the free points in line with a mark that was placed (kSign 1) or lifted (kSign -1).
  template <int kSign>
  void UpdateNeighbours(int point, int side);

  const int rows_, cols_, stride_;
  const int reach_;
  const std::array<int, 4> steps_;
  const std::array<const Shape*, 2> shapes_;
  const std::array<const Pattern*, 2> patterns_;
  std::optional<Position> renju_;  // Only in renju, to say which moves are forbidden.
  std::vector<Point> points_;
  Totals totals_;
  std::vector<Totals> earlier_totals_;
};

}  // namespace tictactoe::service::five
