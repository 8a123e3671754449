#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/output/board.h"
#include "client/cli/output/json.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

Exit Move(const Context& context, const std::string& game_id, const formats::Move& move) {
  while (true) {
    const auto before = context.client.GetGame(GetGameRequestFor(game_id));
    if (!before.ok()) return Fail(context, before.status());
    const v1::GameStatus& status = before->game().status();
    const v1::MoveRequest request =
        MoveRequestFor(game_id, move, status.move_count() + 1, status.next_player());
    const auto answer = context.client.Move(request);
    // Somebody moved in between. With no player named, going on would play for the other side.
    if (ReasonOf(answer.status()) == "MOVE_NUMBER_CONFLICT" && move.player != 0) continue;
    if (!answer.ok()) return Fail(context, answer.status());

    Board board(before->game().rules(), before->board());
    board.Place(request.row(), request.col(), request.player());
    std::cout << (context.json ? JsonLine(*answer)
                               : board.Draw(answer->status(), context.terminal));
    return Exit::kDone;
  }
}

}  // namespace tictactoe::cli
