#include <unistd.h>
#include <chrono>
#include <utility>

#include "client/cli/commands/commands.h"
#include "client/cli/output/board.h"
#include "client/cli/play/game_feed.h"

namespace tictactoe::cli {
namespace {

constexpr char kClearScreen[] = "\x1b[H\x1b[J";

void Redraw(const v1::Game& game, const Board& board) {
  // Measured again, because the terminal may have been resized.
  std::cout << kClearScreen + Heading(game) + "\n" +
                   board.Draw(game.status(), Terminal::Of(STDOUT_FILENO))
            << std::flush;
}

// For a file or a pipe: a line for each move, offer and refusal of one, and the board at the end.
void Log(const v1::WatchGameResponse& update, const v1::GameStatus& before, const v1::Rules& rules,
         const Board& board, const Terminal& terminal) {
  for (const v1::PlayedMove& move : update.moves()) {
    std::cout << MoveLine(move.move_number(), Mark::Of(move), rules, terminal) << "\n";
  }
  const v1::GameStatus& status = update.status();
  if (IsOver(status)) {
    std::cout << board.Draw(status, terminal);
    return;
  }
  if (update.moves().empty() && DescribeOffer(status) == DescribeOffer(before)) return;
  if (update.moves().empty() && before.has_offer())
    std::cout << DescribeDeclined(before.offer()) << ".\n";
  if (status.has_offer()) std::cout << DescribeOffer(status) << ".\n";
}

Exit RunWatch(const Context& context, const std::string& game_id) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  v1::Game game = found->game();
  game.clear_status();  // The watch starts from the first move.
  Board board(game.rules());
  if (!context.json && !context.terminal.interactive) std::cout << Heading(game) << "\n";

  GameFeed feed(context.client, game_id);
  do {
    const auto update = feed.Take();
    if (!update.ok()) return Fail(context, update.status());
    const v1::GameStatus before = std::exchange(*game.mutable_status(), update->status());
    for (const v1::PlayedMove& move : update->moves()) board.Apply(Mark::Of(move));
    if (context.json) {
      std::cout << JsonLine(*update);
    } else if (context.terminal.interactive) {
      do {
        Redraw(game, board);
      } while (game.status().has_turn_deadline() && !feed.Wait(std::chrono::seconds(1)));
    } else {
      Log(*update, before, game.rules(), board, context.terminal);
    }
  } while (!IsOver(game.status()) && std::cout.flush().good());
  return Exit::kDone;
}

}  // namespace

Action DefineWatch(CLI::App& command) {
  command.description("Draw a game live, until it ends")->footer("tictactoe watch demo");
  static std::string game_id;
  AddGameId(command, game_id);
  return [](const Context& context) { return RunWatch(context, game_id); };
}

}  // namespace tictactoe::cli
