#include "client/formats/record.h"

#include <algorithm>

namespace tictactoe::formats {

int RowOf(const Move& move, int rows) {
  return move.form == Move::Form::kLettered ? rows - move.row : move.row;
}

StatedRules Overlay(const StatedRules& under, StatedRules over) {
  if (!over.size) over.size = under.size;
  if (!over.win_length) over.win_length = under.win_length;
  if (!over.turns) over.turns = under.turns;
  if (!over.opening) over.opening = under.opening;
  // Renju has its own way of being exact, and can't be combined with the rule.
  if (!over.renju) over.exact_length |= under.exact_length;
  over.gravity |= under.gravity;
  over.renju |= under.renju;
  over.illegal_move_loses |= under.illegal_move_loses;
  return over;
}

BoardSize SizeOf(const StatedRules& rules) {
  return rules.size.value_or(rules.renju ? BoardSize{15, 15} : BoardSize{3, 3});
}

int WinLengthOf(const StatedRules& rules) {
  const auto [rows, cols] = SizeOf(rules);
  return rules.win_length.value_or(rules.renju ? 5 : std::min(rows, cols));
}

Outcome WinFor(int winner) {
  return winner == 0 ? Outcome::kNoWinner : winner == 1 ? Outcome::kXWon : Outcome::kOWon;
}

int WinnerOf(Outcome outcome) {
  return outcome == Outcome::kXWon ? 1 : outcome == Outcome::kOWon ? 2 : 0;
}

std::vector<Move> MarksOf(const Record& record) {
  std::vector<Move> marks;
  for (const Step& step : record.steps) {
    if (const auto* move = std::get_if<Move>(&step.action)) marks.push_back(*move);
    if (const auto* undo = std::get_if<TakeBack>(&step.action))
      marks.resize(marks.size() - std::min<size_t>(undo->count, marks.size()));
  }
  return marks;
}

}  // namespace tictactoe::formats
