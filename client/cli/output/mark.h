#pragma once

#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

// What a move or a take-back does to a board.
struct Mark {
  static Mark Of(const v1::PlayedMove& move) {
    return {move.row(), move.col(), move.player(), move.takes_back()};
  }

  int row = 0;
  int col = 0;
  int player = 0;
  bool lifted = false;
};

}  // namespace tictactoe::cli
