#include "client/cli/commands/commands.h"
#include "client/cli/output/board.h"

namespace tictactoe::cli {
namespace {

Exit Run(const Context& context, const std::string& game_id, const formats::Move& move) {
  while (true) {
    const auto before = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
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

}  // namespace

Command MoveCommand() {
  Command command{"move", "Make a move", "demo 0 2 X"};
  auto& [game_id, move] = command.BindArguments(Run);
  AddGameId(command, game_id);
  command.Add("ROW", move.row, ParseInteger<int>, "A number, from 0 at the top");
  command.Add("COL", move.col, ParseInteger<int>, "A number, from 0 at the left");
  command.Add("[PLAYER]", move.player, OneOf(kPlayers), kAnyPlayerHelp);
  return command;
}

}  // namespace tictactoe::cli
