#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/output/terminal.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

// A picture of a game. It knows no rules.
class Board {
 public:
  // The rows are as GetGame gives them. With none, the board is empty.
  explicit Board(const v1::Rules& rules,
                 const google::protobuf::RepeatedPtrField<std::string>& rows = {});

  // Makes this the last move.
  void Place(int row, int col, int player);

  // The grid with its coordinates, then the status and any time left. The last move is (X), the
  // winning line [X], and the move that made it {X}. A board too big for the terminal is cut to a
  // window around the last move.
  std::string Draw(const v1::GameStatus& status, const Terminal& terminal) const;

 private:
  std::string DrawCell(int row, int col, const v1::GameStatus& status,
                       const Terminal& terminal) const;

  int rows_;
  int cols_;
  v1::Clock clock_;
  std::vector<std::string> marks_;
  std::optional<std::pair<int, int>> last_move_;  // Row and column.
};

}  // namespace tictactoe::cli
