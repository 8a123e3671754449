#pragma once

// Proves wins by threats. The names are gomoku's, whatever the win length: a four threatens to win
// at once, and a three threatens to win by a series of fours.

#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "service/bot/ranking.h"

namespace tictactoe::service {

// A proved win, and the cells where one more mark of the defender's might stop it: those of `zone`
// and `side_lines`, or else any. A mark anywhere else leaves the proof as it is, so no other
// defence need be tried.
struct ForcedWin {
  CellIndex first_move = 0;
  // The cells of the main line, and those where the defender could make a four along it. The
  // latest in the line come first.
  std::vector<CellIndex> zone;
  // The same for the lines that answer the defences against its threes.
  std::vector<CellIndex> side_lines;
  bool depends_on_any_cell = false;
  // Where two more marks would make a four along the main line. If that line is the threat of a
  // three, they become side lines of the three.
  std::vector<CellIndex> counter_threes;
};

// A `budget` is a rough limit on the steps that it adds to SearchBoard::work().
class ThreatSearch {
 public:
  // How far a search looks.
  struct Depth {
    int moves;   // The attacker's moves, counting the winning one but not forced blocks.
    int threes;  // How many of them may be threes.
  };
  // In the order in which they are worth trying.
  static constexpr Depth kDepths[] = {{2, 0}, {3, 0},  {3, 1}, {4, 0}, {4, 2},
                                      {6, 0}, {20, 0}, {5, 3}, {8, 1}, {7, 4}};

  ThreatSearch(SearchBoard& board, Ranking& ranking, Player attacker, int64_t budget);

  // These take the attacker to be on turn. The second tries each of kDepths.
  std::optional<ForcedWin> FindWin(Depth depth);
  std::optional<ForcedWin> FindWin();

  bool exhausted() const { return board_.work() >= end_; }

 private:
  std::optional<ForcedWin> Attack(Depth depth);
  // Makes the attacker's move, which blocks any immediate win, and tries every defence.
  std::optional<ForcedWin> Threaten(CellIndex move, Depth depth);
  // If the attacker would win by fours after a pass, tries the replies that might stop that.
  std::optional<ForcedWin> AnswerThree(Depth depth);

  ForcedWin WinOn(std::vector<CellIndex> cells) const;
  bool MayBecomeForbidden(CellIndex move) const;
  // Adds the free cells of the defender's windows that lack so many marks.
  void AddCellsOfWindows(int missing, std::vector<CellIndex>& cells);

  SearchBoard& board_;
  Ranking& ranking_;
  const Player attacker_;
  const Player defender_;
  const int64_t budget_;
  const int64_t end_;
  const int max_trials_;
  int64_t limit_ = 0;  // The work at which the current FindWin gives up.
  absl::flat_hash_set<uint64_t> failures_;
};

// The first of `cells` that passes the test. With `then_any_cell` it goes on to the other free
// cells, or with gravity to those where a mark would land. No cell is tested twice.
std::optional<CellIndex> FirstPassing(SearchBoard& board, const std::vector<CellIndex>& cells,
                                      bool then_any_cell, absl::FunctionRef<bool(CellIndex)> test);

}  // namespace tictactoe::service
