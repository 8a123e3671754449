#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "service/engine/board.h"
#include "service/engine/line_counters.h"
#include "service/engine/rules.h"
#include "service/engine/run_lengths.h"

namespace tictactoe::service {

// What a player needs in order to choose a move. It is quick to copy: at most 260 KB.
struct Turn {
  Rules rules;
  Board board;
  Player player;
};

// The marks on a board, and the rules of where a mark may go and what wins. Both Game and the bot
// play on it, so those rules are written only here. It knows nothing of turns or time.
//
// Each method is amortised O(1), and renju.h says what that rule reads. Not thread-safe.
class Position {
 public:
  explicit Position(const Rules& resolved);
  // Takes O(area). The turn's marks can't be undone.
  explicit Position(const Turn& turn);

  // Only with gravity may the move be a drop.
  bool IsLegal(Move move) const { return FindFoul(move) == Foul::kNone; }
  // As IsLegal, with the refusal that says why not.
  absl::Status CheckLegal(Move move) const;

  // The move must be legal, and name its row.
  void Place(Move move);
  // Lifts `move`, which must be the latest mark that stands.
  void Undo(Move move);

  const Rules& rules() const { return rules_; }
  const Board& board() const { return board_; }
  // With gravity, where a mark would land in a column of the board. Row -1 if the column is full.
  Cell LandingCell(int col) const { return {rules_.rows - 1 - heights_[col], col}; }
  // Nobody for a free cell.
  Player MarkAt(Cell cell) const;
  int mark_count() const { return mark_count_; }
  bool full() const { return mark_count_ == rules_.area(); }
  // The line that the latest mark won with, if it did.
  const std::optional<Line>& winning_line() const { return winning_line_; }
  Turn TurnOf(Player player) const { return {rules_, board_, player}; }
  size_t heap_bytes() const;

 private:
  enum class Foul { kNone, kOffBoard, kOccupied, kColumnFull, kUnsupported, kForbidden };

  Foul FindFoul(Move move) const;

  Rules rules_;
  Board board_;
  // The counters find wins where a win fills a whole line, and the run lengths anywhere else.
  std::optional<LineCounters> line_counters_;
  RunLengths run_lengths_;
  std::vector<uint16_t> heights_;  // With gravity, the marks in each column.
  std::optional<Line> winning_line_;
  int mark_count_ = 0;
};

}  // namespace tictactoe::service
