#pragma once

// Proofs that need no search, after the rules of zugzwang in Victor Allis's thesis of 1988.
//
// The opponent can "follow up": answer each move in the cell above it. That splits a column into
// pairs from the top down, and gives the opponent the upper cell of each. A column with an odd
// number of free cells has its lowest left over, and a move in one such cell is answered in
// another. If the mover would have no four even with all the other cells, the mover can't win.
//
// A column may instead be split from one of the opponent's threats down. Play never gets above that
// threat, and in the end the mover must play below it, and so loses.

#include "service/bot/connect_four/grid.h"

namespace tictactoe::service::connect_four {

enum class FollowUp { kProvesNothing, kMoverCannotWin, kMoverLoses };

// Neither player may have a winning move.
inline FollowUp JudgeFollowUp(const Grid& grid, const State& state) {
  // Follows up to the threats in `ends`, taking the cells in `claimed`.
  const auto stops_mover = [&](Cells ends, Cells claimed) {
    const Cells movers = (grid.UpTo(ends) & ~claimed & ~state.taken) | grid.Playable(state);
    return !grid.HasFour(state.own | movers);
  };
  const Cells upper = grid.alternate_rows();
  // To end a column at one of these leaves its pairs as they are. Any other threat shifts them.
  const Cells upper_threats = state.their_threats & upper;

  // There must be an even number of cells to share out, or the opponent would run out of answers.
  if (state.free % 2 == 0) {
    if (!stops_mover(upper_threats, upper)) return FollowUp::kProvesNothing;
    const Cells answers = upper & ~state.taken & ~grid.Playable(state);
    const bool gets_four = upper_threats != 0 || grid.HasFour(state.theirs() | answers);
    return gets_four ? FollowUp::kMoverLoses : FollowUp::kMoverCannotWin;
  }
  // So here one column must end at a threat that has an odd number of cells above it.
  for (Cells rest = state.their_threats & ~upper; rest != 0; rest = WithoutFirst(rest)) {
    const Cells column = grid.ColumnOf(FirstOf(rest));
    if (stops_mover((upper_threats & ~column) | FirstOf(rest), upper ^ column)) {
      return FollowUp::kMoverLoses;
    }
  }
  return FollowUp::kProvesNothing;
}

}  // namespace tictactoe::service::connect_four
