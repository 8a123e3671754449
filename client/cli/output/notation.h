#pragma once

// How cells are named for a person, which depends on the game.

#include <string>

#include "absl/status/status.h"
#include "client/formats/record.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

enum class Notation {
  kRowAndCol,  // (2, 1)
  kLettered,   // h8, for gomoku and renju.
  kColumn,     // column 3, with gravity.
};

Notation NotationOf(const v1::Rules& rules);

// What a board has beside a row, which is nothing with gravity, and above a column.
std::string RowLabel(const v1::Rules& rules, int row);
std::string ColumnLabel(const v1::Rules& rules, int col);

std::string CellName(const v1::Rules& rules, int row, int col);

// The server's refusal of a move. If that was typed as h8, the message names its cell so too.
absl::Status InWordsOf(const formats::Move& move, const v1::Rules& rules,
                       const absl::Status& refusal);

}  // namespace tictactoe::cli
