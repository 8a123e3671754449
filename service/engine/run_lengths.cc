#include "service/engine/run_lengths.h"

namespace tictactoe::service {
namespace {

// Runs up to this long are counted on the board, and not noted. Remove needs it to be at least 1.
constexpr int kLongestCounted = 3;

int KeyOf(Cell cell) { return cell.row * kMaxSide + cell.col; }

}  // namespace

std::optional<Line> RunLengths::Place(Move move, const Board& board, const Rules& rules) {
  std::optional<Line> win;
  for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
    const int behind = RunBeside(move, direction, -1, board);
    const int ahead = RunBeside(move, direction, +1, board);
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
  // The ends that the mark buried still hold their old lengths, so only the far ends need them.
  for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
    for (const int side : {-1, +1}) {
      const int length = RunBeside(move, direction, side, board);
      Note(move.cell + kDirections[direction] * (side * length), direction, length);
    }
  }
}

int RunLengths::RunBeside(Move move, int direction, int side, const Board& board) const {
  const Cell step = kDirections[direction] * side;
  for (int length = 0; length <= kLongestCounted; ++length) {
    if (!board.Has({move.cell + step * (length + 1), move.player})) return length;
  }
  return lengths_.at(KeyOf(move.cell + step))[direction];
}

void RunLengths::Note(Cell end, int direction, int length) {
  if (length > kLongestCounted) lengths_[KeyOf(end)][direction] = static_cast<int16_t>(length);
}

}  // namespace tictactoe::service
