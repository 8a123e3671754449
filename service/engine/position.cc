#include "service/engine/position.h"

#include "service/base/refusal.h"
#include "service/engine/renju.h"

namespace tictactoe::service {
namespace {

absl::string_view Name(RenjuFoul foul) {
  if (foul == RenjuFoul::kOverline) return "an overline";
  return foul == RenjuFoul::kDoubleFour ? "a double four" : "a double three";
}

}  // namespace

Position::Position(const Rules& resolved) : rules_(resolved), board_(resolved) {
  if (rules_.rows == rules_.win_length && rules_.cols == rules_.win_length) {
    line_counters_.emplace(rules_.rows);
  }
  if (rules_.gravity) heights_.resize(rules_.cols);
}

Position::Position(const Turn& turn) : Position(turn.rules) {
  for (int index = 0; index < rules_.area(); ++index) {
    for (const Player player : {Player::kOne, Player::kTwo}) {
      const Move move{{index / rules_.cols, index % rules_.cols}, player};
      if (turn.board.Has(move)) Place(move);
    }
  }
}

size_t Position::heap_bytes() const {
  return board_.heap_bytes() + run_lengths_.heap_bytes() + heights_.size() * sizeof(uint16_t) +
         rules_.opening.size() * sizeof(Cell) + (line_counters_ ? line_counters_->heap_bytes() : 0);
}

Position::Foul Position::FindFoul(Move move) const {
  if (!rules_.Contains(move.cell)) return Foul::kOffBoard;
  if (move.drop) return heights_[move.cell.col] == rules_.rows ? Foul::kColumnFull : Foul::kNone;
  if (MarkAt(move.cell) != Player::kNobody) return Foul::kOccupied;
  if (rules_.gravity && move.cell != LandingCell(move.cell.col)) return Foul::kUnsupported;
  if (rules_.renju && move.player == Player::kOne &&
      FindRenjuFoul(board_, move.cell) != RenjuFoul::kNone) {
    return Foul::kForbidden;
  }
  return Foul::kNone;
}

absl::Status Position::CheckLegal(Move move) const {
  const auto [row, col] = move.cell;
  switch (FindFoul(move)) {
    case Foul::kNone:
      break;
    case Foul::kOffBoard:
      return rules_.Contains({row, 0})
                 ? Refusal(reason::kCellOffBoard, "col ", col, " is outside 0..", rules_.cols - 1)
                 : Refusal(reason::kCellOffBoard, "row ", row, " is outside 0..", rules_.rows - 1);
    case Foul::kOccupied:
      return Refusal(reason::kCellOccupied, Name(move.cell), " is taken by ",
                     Name(MarkAt(move.cell)));
    case Foul::kColumnFull:
      return Refusal(reason::kColumnFull, "col ", col, " is full");
    case Foul::kUnsupported:
      return Refusal(reason::kCellUnsupported, Name(move.cell),
                     " has a free cell below it; a mark in that column lands on ",
                     Name(LandingCell(col)));
    case Foul::kForbidden:
      return Refusal(reason::kForbiddenMove, Name(move.cell), " would make ",
                     Name(FindRenjuFoul(board_, move.cell)), ", which renju forbids to player 1");
  }
  return absl::OkStatus();
}

void Position::Place(Move move) {
  board_.Place(move);
  ++mark_count_;
  if (rules_.gravity) ++heights_[move.cell.col];
  winning_line_ =
      line_counters_ ? line_counters_->Place(move) : run_lengths_.Place(move, board_, rules_);
}

void Position::Undo(Move move) {
  if (line_counters_) {
    line_counters_->Remove(move);
  } else {
    run_lengths_.Remove(move, board_);
  }
  board_.Remove(move);
  --mark_count_;
  if (rules_.gravity) --heights_[move.cell.col];
  winning_line_.reset();
}

Player Position::MarkAt(Cell cell) const {
  if (board_.Has({cell, Player::kOne})) return Player::kOne;
  return board_.Has({cell, Player::kTwo}) ? Player::kTwo : Player::kNobody;
}

}  // namespace tictactoe::service
