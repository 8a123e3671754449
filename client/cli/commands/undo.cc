#include "client/cli/commands/commands.h"
#include "client/cli/output/board.h"

namespace tictactoe::cli {
namespace {

Exit RunUndo(const Context& context, const std::string& game_id, int count) {
  const auto get = RequestFor<v1::GetGameRequest>(game_id);
  const auto before = context.client.GetGame(get);
  if (!before.ok()) return Fail(context, before.status());
  const auto answer =
      context.client.TakeBack(TakeBackRequestFor(game_id, before->game().status(), count));
  if (!answer.ok()) return Fail(context, answer.status());
  if (context.json) {
    std::cout << JsonLine(*answer);
  } else if (const auto after = context.client.GetGame(get); after.ok()) {
    if (!after->game().players().empty()) std::cout << DescribePlayers(after->game()) << "\n";
    std::cout << Board(after->game().rules(), after->board())
                     .Draw(after->game().status(), context.terminal);
  } else {  // A failure would tell the user to undo again.
    std::cout << Describe(answer->status()) << ".\n";
  }
  return Exit::kDone;
}

}  // namespace

Action DefineUndo(CLI::App& command) {
  command.description("Take the latest moves back")->footer("tictactoe undo demo 2");
  static std::string game_id;
  static int count = 1;
  AddGameId(command, game_id);
  AddOption(command, "COUNT", count, ParseLength, "How many, from 1; by default 1");
  return [](const Context& context) { return RunUndo(context, game_id, count); };
}

}  // namespace tictactoe::cli
