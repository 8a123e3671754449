#include "client/match/stone_order.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace tictactoe::match {
namespace {

// Rows and columns. A manager may send any int, so these have room beyond that.
using StoneSet = std::set<std::pair<int64_t, int64_t>>;

// Whether taking this stone away would leave exactly five in a line beside it.
bool LeavesFive(const StoneSet& stones, const v1::Cell& stone) {
  constexpr std::pair<int64_t, int64_t> kDirections[] = {{0, 1}, {0, -1},  {1, 0},  {-1, 0},
                                                         {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
  for (const auto& [down, right] : kDirections) {
    int next = 1;
    while (stones.contains({stone.row() + next * down, stone.col() + next * right})) ++next;
    if (next - 1 == 5) return true;
  }
  return false;
}

}  // namespace

// Works back from the whole position, each time finding a stone that can have come last.
void OrderToAvoidFive(std::vector<v1::Cell>& stones) {
  StoneSet standing;
  for (const v1::Cell& stone : stones) standing.insert({stone.row(), stone.col()});
  for (auto last = stones.rbegin(); last != stones.rend(); ++last) {
    const auto found = std::find_if_not(
        last, stones.rend(), [&](const v1::Cell& stone) { return LeavesFive(standing, stone); });
    if (found == stones.rend()) return;
    std::rotate(last, found, found + 1);
    standing.erase({last->row(), last->col()});
  }
}

}  // namespace tictactoe::match
