#include "client/cli/commands/commands.h"
#include "client/cli/output/board.h"

namespace tictactoe::cli {
namespace {

// A watch can start at any move, where ListMoves would page through them all.
absl::Status MarkLastMove(const Client& client, const v1::Game& game, Board& board) {
  if (game.status().move_count() == 0) return absl::OkStatus();
  auto request = RequestFor<v1::WatchGameRequest>(game.game_id());
  request.set_after_move(game.status().move_count() - 1);
  return client.WatchGame(request, [&](const v1::WatchGameResponse& update) {
    if (update.moves().empty()) return true;
    board.Apply(Mark::Of(update.moves(0)));
    return false;
  });
}

Exit RunShow(const Context& context, const std::string& game_id) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  if (context.json) {
    std::cout << JsonLine(*found);
    return Exit::kDone;
  }
  const v1::Game& game = found->game();
  Board board(game.rules(), found->board());
  const absl::Status marked = MarkLastMove(context.client, game, board);
  if (!marked.ok()) return Fail(context, marked);
  std::cout << Heading(game) << "\n" << board.Draw(game.status(), context.terminal);
  return Exit::kDone;
}

}  // namespace

Action DefineShow(CLI::App& command) {
  command.description("Draw a game")->footer("tictactoe show demo");
  static std::string game_id;
  AddGameId(command, game_id);
  return [](const Context& context) { return RunShow(context, game_id); };
}

}  // namespace tictactoe::cli
