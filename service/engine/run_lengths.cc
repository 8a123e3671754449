#include "service/engine/run_lengths.h"

namespace tictactoe::service {
namespace {

// Runs up to this long are counted on the board, and not noted. Remove needs it to be at least 1.
constexpr int kLongestCounted = 3;

int KeyOf(Cell cell) { return cell.row * kMaxSide + cell.col; }

}  // namespace

inline int RunLengths::RunBeside(Cell cell, int direction, int side, const auto& is_own) const {
  const Cell step = kDirections[direction] * side;
  for (int length = 0; length <= kLongestCounted; ++length) {
    if (!is_own(cell + step * (length + 1))) return length;
  }
  return lengths_.at(KeyOf(cell + step))[direction];
}

std::optional<Line> RunLengths::Place(Move move, const Board& board, const Rules& rules) {
  const auto is_own = board.OwnMarksAround(move);
  std::optional<Line> win;
  for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
    const int behind = RunBeside(move.cell, direction, -1, is_own);
    const int ahead = RunBeside(move.cell, direction, +1, is_own);
    const int length = behind + 1 + ahead;
    const Cell step = kDirections[direction];
    const Line run{move.cell + step * -behind, move.cell + step * ahead};
    Note(run.first, direction, length);
    Note(run.last, direction, length);
    if (!win && rules.Wins(move.player, length)) win = run;
  }
  return win;
}

void RunLengths::Remove(Move move, const Board& board) {
  const auto is_own = board.OwnMarksAround(move);
  // The ends that the mark buried still hold their old lengths, so only the far ends need them.
  for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
    for (const int side : {-1, +1}) {
      const int length = RunBeside(move.cell, direction, side, is_own);
      Note(move.cell + kDirections[direction] * (side * length), direction, length);
    }
  }
}

void RunLengths::Note(Cell end, int direction, int length) {
  if (length > kLongestCounted) lengths_[KeyOf(end)][direction] = static_cast<int16_t>(length);
}

}  // namespace tictactoe::service
