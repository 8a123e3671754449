#include "client/match/openings.h"

#include <set>

#include "client/formats/notation/moves.h"
#include "client/formats/read/native.h"
#include "client/formats/read/read.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::match {
namespace {

using formats::ErrorAt;

// As rows and columns from 0 at the top left.
absl::StatusOr<std::vector<std::pair<int64_t, int64_t>>> ReadCells(int line, absl::string_view text,
                                                                   int rows, int cols) {
  std::vector<std::pair<int64_t, int64_t>> cells;
  if (absl::string_view rest = text; formats::IsInteger(formats::TakeWord(rest))) {
    const absl::StatusOr<std::vector<formats::Move>> offsets = formats::ParseOpening(line, text);
    if (!offsets.ok())
      return ErrorAt(line, formats::Quote(text), " is not pairs of offsets, such as 0,0, 1,-1");
    // Each pair was read as a row and a column, and is x and y.
    for (const formats::Move& offset : *offsets)
      cells.emplace_back(int64_t{rows / 2} + offset.col, int64_t{cols / 2} + offset.row);
    return cells;
  }
  const auto moves = formats::ParseMoves(line, text).value_or(std::vector<formats::Move>());
  for (const formats::Move& move : moves) cells.emplace_back(RowOf(move, rows), move.col);
  if (moves.empty() || moves[0].form != formats::Move::Form::kLettered)
    return ErrorAt(line, formats::Quote(text),
                   " is neither cells such as h8i9 nor offsets such as 0,0, 1,-1");
  return cells;
}

}  // namespace

absl::StatusOr<std::vector<Opening>> ReadOpenings(absl::string_view bytes, int rows, int cols) {
  RETURN_IF_ERROR(formats::CheckIsText(bytes));
  const std::string text = formats::Normalize(formats::DecodeText(bytes).value_or(""));
  std::vector<Opening> openings;
  for (formats::Lines lines(text); lines.Next();) {
    const absl::string_view statement =
        formats::Trim(formats::WithoutComment(lines.text()), formats::kSeparators);
    if (statement.empty()) continue;
    ASSIGN_OR_RETURN(const auto cells, ReadCells(lines.number(), statement, rows, cols));
    if (std::set(cells.begin(), cells.end()).size() != cells.size())
      return ErrorAt(lines.number(), "this opening has a cell twice");
    openings.emplace_back();
    for (const auto& [row, col] : cells) {
      if (row < 0 || row >= rows || col < 0 || col >= cols)
        return ErrorAt(lines.number(), "this opening leaves the ", rows, "x", cols, " board");
      v1::Cell& cell = openings.back().emplace_back();
      cell.set_row(static_cast<int>(row));
      cell.set_col(static_cast<int>(col));
    }
  }
  if (openings.empty()) return ErrorAt(1, "the file holds no opening");
  return openings;
}

}  // namespace tictactoe::match
