#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "service/engine/rules.h"

namespace tictactoe::service {

// A slow and obvious board to hold the engine against. It follows the rules' definitions word for
// word, and shares no logic with the engine.
struct PlainBoard {
  PlainBoard(int row_count, int col_count) : rows(row_count, std::string(col_count, '.')) {}

  // '#' off the board.
  char At(Cell cell) const {
    const bool inside = cell.row >= 0 && cell.row < std::ssize(rows) && cell.col >= 0 &&
                        cell.col < std::ssize(rows[0]);
    return inside ? rows[cell.row][cell.col] : '#';
  }

  PlainBoard With(Cell cell, char mark = 'X') const {
    PlainBoard after = *this;
    after.rows[cell.row][cell.col] = mark;
    return after;
  }

  // The unbroken run of like marks through a cell, and its length.
  std::pair<Line, int> Run(Cell cell, Cell step) const {
    Line line{cell, cell};
    int length = 1;
    for (; At(line.first + step * -1) == At(cell); ++length) line.first = line.first + step * -1;
    for (; At(line.last + step) == At(cell); ++length) line.last = line.last + step;
    return {line, length};
  }

  // "overline", "double four" or "double three" if renju forbids X the free cell, or else empty.
  std::string RenjuFoul(Cell cell) const {
    const PlainBoard after = With(cell);
    if (after.HasFiveAt(cell)) return "";
    int fours = 0;
    for (const Cell step : kDirections) {
      if (after.Run(cell, step).second > 5) return "overline";
      fours += after.CountFours(cell, step);
    }
    if (fours >= 2) return "double four";
    std::vector<Cell> lines;
    for (const Cell step : kDirections) {
      if (!after.StraightFourCells(cell, step).empty()) lines.push_back(step);
    }
    if (lines.size() < 2) return "";  // Or a chain of single threes would be followed for ever.
    std::erase_if(lines, [&](Cell step) {
      for (const Cell next : after.StraightFourCells(cell, step)) {
        if (!after.With(next).HasFiveAt(next) && after.RenjuFoul(next).empty()) return false;
      }
      ++false_threes;
      return true;
    });
    return lines.size() >= 2 ? "double three" : "";
  }

  bool HasFiveAt(Cell cell) const {
    for (const Cell step : kDirections) {
      if (Run(cell, step).second == 5) return true;
    }
    return false;
  }

  // The free cells of the line that would give `cell` a run of exactly that length.
  std::vector<Cell> CellsThatMake(int length, Cell cell, Cell step) const {
    std::vector<Cell> cells;
    for (int offset = -4; offset <= 4; ++offset) {
      const Cell next = cell + step * offset;
      if (At(next) != '.') continue;
      const PlainBoard after = With(next);
      if (after.Run(cell, step).second == length && after.Run(next, step) == after.Run(cell, step))
        cells.push_back(next);
    }
    return cells;
  }

  // Fours differ if their marks do.
  int CountFours(Cell cell, Cell step) const {
    std::set<std::set<std::pair<int, int>>> fours;
    for (const Cell fifth : CellsThatMake(5, cell, step)) {
      std::set<std::pair<int, int>> marks;
      const Cell first = With(fifth).Run(cell, step).first.first;
      for (int i = 0; i < 5; ++i)
        marks.insert({first.row + i * step.row, first.col + i * step.col});
      marks.erase({fifth.row, fifth.col});
      fours.insert(marks);
    }
    return static_cast<int>(fours.size());
  }

  std::vector<Cell> StraightFourCells(Cell cell, Cell step) const {
    std::vector<Cell> cells = CellsThatMake(4, cell, step);
    std::erase_if(cells,
                  [&](Cell next) { return With(next).CellsThatMake(5, cell, step).size() < 2; });
    return cells;
  }

  std::vector<std::string> rows;
  // How often a line only looked like a three, so that a test can tell that it met some.
  static inline int false_threes = 0;
};

}  // namespace tictactoe::service
