#include "client/cli/output/notation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/output/refusal.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {
namespace {

constexpr int kLetters = 26;
constexpr int kGomokuWinLength = 5;

std::string Letter(int col) { return {static_cast<char>('a' + col)}; }

std::string InBrackets(int row, int col) { return absl::StrCat("(", row, ", ", col, ")"); }

}  // namespace

Notation NotationOf(const v1::Rules& rules) {
  if (rules.gravity()) return Notation::kColumn;
  const bool gomoku = rules.win_length() == kGomokuWinLength &&
                      std::min(rules.rows(), rules.cols()) > kGomokuWinLength &&
                      rules.cols() <= kLetters;
  return gomoku || rules.renju() ? Notation::kLettered : Notation::kRowAndCol;
}

std::string RowLabel(const v1::Rules& rules, int row) {
  if (NotationOf(rules) == Notation::kColumn) return "";
  return absl::StrCat(NotationOf(rules) == Notation::kLettered ? rules.rows() - row : row);
}

std::string ColumnLabel(const v1::Rules& rules, int col) {
  return NotationOf(rules) == Notation::kLettered ? Letter(col) : absl::StrCat(col);
}

std::string CellName(const v1::Rules& rules, int row, int col) {
  if (NotationOf(rules) == Notation::kRowAndCol) return InBrackets(row, col);
  return absl::StrCat(rules.gravity() ? "column " : "", ColumnLabel(rules, col),
                      RowLabel(rules, row));
}

absl::Status InWordsOf(const formats::Move& move, const v1::Rules& rules,
                       const absl::Status& refusal) {
  if (move.form != formats::Move::Form::kLettered) return refusal;
  const std::string name = absl::StrCat(Letter(move.col), move.row);
  if (ReasonOf(refusal) == reasons::kCellOffBoard) {
    return Refusal(refusal.code(), reasons::kCellOffBoard, name, " is outside a1..",
                   Letter(std::min(rules.cols(), kLetters) - 1), rules.rows());
  }
  return Reworded(refusal,
                  absl::StrReplaceAll(refusal.message(),
                                      {{InBrackets(rules.rows() - move.row, move.col), name}}));
}

}  // namespace tictactoe::cli
