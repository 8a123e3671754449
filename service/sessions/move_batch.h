#pragma once

#include <vector>

#include "service/sessions/session_table.h"

namespace tictactoe::service {

struct MoveCommand {
  absl::string_view game_id;
  Move move;
  int number = 0;  // As in Game::Play.
};

using MoveResults = std::vector<absl::StatusOr<GameStatus>>;
using MoveResultsCallback = absl::AnyInvocable<void(MoveResults)>;

// Submits one request for each game among the commands, so that a game's moves stay in order and
// share a commit. When all have been answered, `done` gets a result for each command.
void SubmitMoveBatch(SessionTable& sessions, absl::Span<const MoveCommand> commands,
                     const AccessCheck* access_check, MoveResultsCallback done);

}  // namespace tictactoe::service
