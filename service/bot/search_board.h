#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "service/bot/bot.h"

namespace tictactoe::service {

// A cell, as an index into a SearchBoard.
using Spot = int;
// `win_length` cells in a line, as 4 * the first one's spot + the direction.
using Window = int;

// The board as a search sees it. A window is open to a player who could still win by filling it:
// it holds none of the opponent's marks, and under `exact_length` none of the player's own touch
// its ends. The board keeps each player's open windows by the number of marks that they miss, so
// that a search looks only where something is going on, whatever the size of the board.
//
// Building one is O(area), at 17 bytes a cell. Placing a mark is O(win_length).
class SearchBoard {
 public:
  explicit SearchBoard(const Position& position);

  // Puts a mark on a free spot for as long as it lives.
  class Trial {
   public:
    Trial(SearchBoard& board, Spot spot, Player player);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

   private:
    SearchBoard& board_;
    Spot spot_;
    Player player_;
  };

  // Visits the player's open windows that miss so many marks, until `visit` returns false. Those
  // of the latest trial come first, and then those nearest to the centre.
  template <typename Visit>
  void ForEachWindow(Player player, int missing, Visit visit) {
    if (missing > win_length()) return;
    const std::vector<Window>& listed = listed_[IndexOf(player)][missing];
    for (auto window = listed.rbegin(); window != listed.rend(); ++window) {
      ++work_;
      if (Missing(*window, player) == missing && !visit(*window)) return;
    }
  }

  template <typename Visit>
  void ForEachFreeSpot(Window window, Visit visit) {
    work_ += win_length();
    const int step = steps_[window % 4];
    for (Spot spot = window / 4, end = spot + win_length() * step; spot < end; spot += step) {
      if (marks_[spot] == Player::kNobody) visit(spot);
    }
  }

  // Spots where the player would win at once. Two are as good as more, so it stops at two.
  std::vector<Spot> WinningSpots(Player player);
  // The free spot nearest to the centre.
  Spot CentralFreeSpot() const;

  // What an open window that misses so many marks is worth.
  int Worth(int missing) const { return worth_[missing]; }
  // How much more worth the trials have brought the player than the opponent.
  int64_t Lead(Player player) const { return player == Player::kOne ? lead_ : -lead_; }

  Cell CellOf(Spot spot) const { return {spot / stride_, spot % stride_}; }
  int spot_count() const { return static_cast<int>(marks_.size()); }
  int win_length() const { return rules_.win_length; }
  int trial_count() const { return trial_count_; }
  // Of the marks, in whatever order they came.
  uint64_t hash() const { return hash_; }

  // The steps taken so far, each about one visit to a cell. Searches are budgeted in these.
  int64_t work() const { return work_; }
  void AddWork(int64_t steps) { work_ += steps; }

 private:
  // A tally is a player's marks in a window, plus kSpoiler for each other reason that closes it.
  static constexpr int kSpoiler = 1024;
  static_assert(kSpoiler > kMaxSide);

  // More than `win_length` if the window is closed.
  int Missing(Window window, Player player) const {
    const int own = tallies_[window][IndexOf(player)];
    const int other = tallies_[window][IndexOf(Opponent(player))] % kSpoiler;
    return own >= kSpoiler || other > 0 ? win_length() + 1 : win_length() - own;
  }
  Spot SpotOf(Cell cell) const { return cell.row * stride_ + cell.col; }
  bool Holds(Spot spot, Player player) const {
    return spot >= 0 && spot < spot_count() && marks_[spot] == player;
  }
  bool Fits(Cell first, int direction) const;

  void CountMarks();
  void CountSpoilers();
  void ListOpenWindows();
  // Places a mark (+1), or takes back the latest (-1).
  void Change(Spot spot, Player player, int sign);

  Rules rules_;
  int stride_;  // Rows are a spot longer than the board's, so that no line runs on into the next.
  std::array<int, 4> steps_;
  std::vector<Player> marks_;
  std::vector<std::array<uint16_t, 2>> tallies_;
  // By player and marks missing. A window stays listed when it moves on, and is then skipped.
  std::array<std::vector<std::vector<Window>>, 2> listed_;
  std::vector<int> worth_;
  int64_t lead_ = 0;  // Player 1's.
  uint64_t hash_ = 0;
  int trial_count_ = 0;
  int64_t work_ = 0;
};

}  // namespace tictactoe::service
