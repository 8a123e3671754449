#pragma once

#include <string>
#include <vector>

#include "tictactoe/client.h"

namespace tictactoe::players {

// The order in which one game's marks were placed, which its board doesn't tell.
class MoveHistory {
 public:
  // Reads the moves that the game's status counts and that haven't been read yet.
  absl::Status CatchUp(const Client& client, const v1::Game& game);

  // The marks that stand, in the order played.
  const std::vector<v1::PlayedMove>& marks() const { return marks_; }

 private:
  std::vector<v1::PlayedMove> marks_;
  int moves_read_ = 0;
  std::string page_token_;  // Of the last page that was read, which may have grown since.
};

}  // namespace tictactoe::players
