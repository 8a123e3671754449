#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "service/engine/position.h"

namespace tictactoe::service {

// A number that looks random, and is the same on every platform: SplitMix64's output function.
constexpr uint64_t Scramble(uint64_t value) {
  value += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

// A cell, as an index into a SearchBoard.
using CellIndex = int;
// `win_length` cells in a line, numbered 4 * the first one's index + the direction.
using Window = int;

// A Position with an index of the lines that can still win, so that a search looks only at those on
// a board of any size. The index proposes cells; the Position says what is legal and what wins.
//
// A window is open to a player who could still win by filling it: it holds none of the opponent's
// marks, and, where a longer line doesn't win, none of the player's own touch its ends. The index
// lists each player's open windows by the number of marks that they miss.
//
// Building one is O(area), at 17 bytes a cell. Placing a mark is O(win_length).
class SearchBoard {
 public:
  explicit SearchBoard(Position position);

  // Places a legal move, and takes it back when destroyed.
  class TrialMove {
   public:
    TrialMove(SearchBoard& board, CellIndex index, Player player);
    TrialMove(const TrialMove&) = delete;
    TrialMove& operator=(const TrialMove&) = delete;
    ~TrialMove();

   private:
    SearchBoard& board_;
    CellIndex index_;
    Player player_;
  };

  // Visits the player's open windows that lack `missing` marks, until `visit` returns false.
  // Returns true if it visited them all. The latest trial move's windows come first, and then the
  // ones nearest to the centre.
  template <typename Visit>
  bool ForEachWindow(Player player, int missing, Visit visit) {
    if (missing > win_length()) return true;
    const std::vector<Window>& listed = listed_[IndexOf(player)][missing];
    for (auto window = listed.rbegin(); window != listed.rend(); ++window) {
      ++work_;
      if (Missing(*window, player) == missing && !visit(*window)) return false;
    }
    return true;
  }

  // Whether ForEachWindow visits all windows that lack up to so many marks. On a large board it may
  // leave out some that no trial move has touched.
  bool ListsEveryWindow(int missing) const { return missing < fewest_missing_unlisted_; }

  template <typename Visit>
  void ForEachFreeCell(Window window, Visit visit) {
    work_ += win_length();
    const int step = steps_[window % 4];
    for (CellIndex index = window / 4, end = index + win_length() * step; index < end;
         index += step) {
      if (marks_[index] == Player::kNobody) visit(index);
    }
  }

  // Cells where the player would win at once. Stops at two, which already can't be blocked.
  std::vector<CellIndex> WinningCells(Player player);
  // The nearest to the centre first.
  std::vector<Cell> FreeCells() const;
  // The free cells, or with gravity those where a mark would land.
  std::vector<Cell> PlayableCells();
  std::optional<Cell> LegalCellNearestCentre(Player player) const;
  // False only on a full board, or for Black in renju. The rules give that game no result, so no
  // proof may rest on it.
  bool HasLegalMove(Player player) const { return LegalCellNearestCentre(player).has_value(); }
  bool IsLegal(CellIndex index, Player player);

  // The worth of an open window that lacks `missing` marks.
  int Worth(int missing) const { return worth_[missing]; }
  // The worth that the trial moves have added to the player's windows, less the opponent's gain.
  int64_t Lead(Player player) const { return player == Player::kOne ? lead_ : -lead_; }

  const Position& position() const { return position_; }
  const Rules& rules() const { return position_.rules(); }
  CellIndex IndexAt(Cell cell) const { return cell.row * stride_ + cell.col; }
  Cell CellAt(CellIndex index) const { return {index / stride_, index % stride_}; }
  int index_count() const { return static_cast<int>(marks_.size()); }
  int win_length() const { return rules().win_length; }
  int free_count() const { return rules().area() - position_.mark_count(); }
  int trial_count() const { return trial_count_; }
  // A hash of the marks, which is the same in whatever order they came.
  uint64_t hash() const { return hash_; }

  // The steps taken so far, each about one visit to a cell. Searches are budgeted in these.
  int64_t work() const { return work_; }
  void AddWork(int64_t steps) { work_ += steps; }

 private:
  // A window's tally is a player's marks in it, plus kObstacle for each obstacle: the board's edge,
  // or a mark of that player's at either end when a longer line doesn't win.
  static constexpr int kObstacle = 1024;
  static_assert(kObstacle > kMaxSide);

  // The marks that the player lacks in the window, or more than `win_length` if it is closed.
  int Missing(Window window, Player player) const {
    const int own = tallies_[window][IndexOf(player)];
    const int other = tallies_[window][IndexOf(Opponent(player))] % kObstacle;
    return own >= kObstacle || other > 0 ? win_length() + 1 : win_length() - own;
  }
  bool Holds(CellIndex index, Player player) const {
    return index >= 0 && index < index_count() && marks_[index] == player;
  }
  bool LongerLinesWin(Player player) const { return rules().Wins(player, win_length() + 1); }
  // Whether the window that starts at `first` lies wholly on the board.
  bool Fits(Cell first, int direction) const;
  bool Wins(Move move);

  void CountMarks();
  void CountObstacles();
  void ListOpenWindows();
  // Places a mark (+1), or takes back the latest (-1).
  void Change(CellIndex index, Player player, int sign);

  Position position_;
  int stride_;  // One more than the columns, so that no line runs on into the next row.
  std::array<int, 4> steps_;
  std::vector<Player> marks_;
  std::vector<std::array<uint16_t, 2>> tallies_;
  // By player and marks missing. A window stays in its old lists too, where it is skipped.
  std::array<std::vector<std::vector<Window>>, 2> listed_;
  int fewest_missing_unlisted_ = INT32_MAX;
  std::vector<int> worth_;
  int64_t lead_ = 0;  // Player 1's.
  uint64_t hash_ = 0;
  int trial_count_ = 0;
  int64_t work_ = 0;
};

}  // namespace tictactoe::service
