#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/output/mark.h"
#include "client/cli/output/terminal.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

// A picture of a game. It judges nothing.
class Board {
 public:
  // The rows are as GetGame gives them. With none, the board is empty.
  explicit Board(const v1::Rules& rules,
                 const google::protobuf::RepeatedPtrField<std::string>& rows = {});

  // Places a mark, which becomes the last move, or lifts one.
  void Apply(Mark mark);
  // The marks that were applied and still stand, in order.
  const std::vector<Mark>& applied() const { return applied_; }

  // The grid with its coordinates, then the status, any offer and any time left. The last move is
  // (X), the winning line [X], and the move that made it {X}. A board too big for the terminal is
  // cut to a window around the last move.
  std::string Draw(const v1::GameStatus& status, const Terminal& terminal) const;

 private:
  // Its row and column, if it is known.
  std::optional<std::pair<int, int>> LastMove(const v1::GameStatus& status) const;
  std::string DrawCell(int row, int col, const v1::GameStatus& status,
                       const Terminal& terminal) const;

  v1::Rules rules_;
  std::vector<std::string> marks_;
  std::vector<Mark> applied_;
};

}  // namespace tictactoe::cli
