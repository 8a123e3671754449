#include <unistd.h>

#include <iostream>

#include "client/cli/board.h"
#include "client/cli/commands.h"
#include "client/cli/json.h"
#include "client/cli/requests.h"
#include "client/cli/wording.h"

namespace tictactoe::cli {
namespace {

constexpr char kClearScreen[] = "\x1b[H\x1b[J";

// On a terminal, the board afresh. Elsewhere, a line a move, and the board at the end.
void Print(const Context& context, const v1::Game& game, const v1::WatchGameResponse& update,
           Board& board) {
  const bool live = context.terminal.interactive;
  for (const v1::PlayedMove& move : update.moves()) {
    board.Place(move.row(), move.col(), move.player());
    if (!live)
      std::cout << MoveLine(move.move_number(), move.row(), move.col(), move.player()) << "\n";
  }
  if (live) std::cout << kClearScreen << Heading(game) << "\n";
  if (live || update.status().end_reason() != v1::END_REASON_UNSPECIFIED) {
    // Measured again, because the terminal may have been resized.
    std::cout << board.Draw(update.status(), Terminal::Of(STDOUT_FILENO));
  }
}

}  // namespace

Exit Watch(const Context& context, const std::string& game_id) {
  const auto found = context.client.GetGame(GetGameRequestFor(game_id));
  if (!found.ok()) return Fail(context, found.status());
  Board board(found->game().rules());
  if (!context.json && !context.terminal.interactive) std::cout << Heading(found->game()) << "\n";

  v1::WatchGameRequest request;
  request.set_game_id(game_id);
  const absl::Status status =
      context.client.WatchGame(request, [&](const v1::WatchGameResponse& update) {
        if (context.json) {
          std::cout << JsonLine(update);
        } else {
          Print(context, found->game(), update, board);
        }
        return std::cout.flush().good();
      });
  return status.ok() ? Exit::kDone : Fail(context, status);
}

}  // namespace tictactoe::cli
