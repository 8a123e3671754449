#include "client/cli/commands/commands.h"
#include "client/cli/output/notation.h"

namespace tictactoe::cli {

namespace {

// Empty if the bot has proved nothing.
std::string DescribeOutcome(v1::Outcome outcome) {
  switch (outcome) {
    case v1::OUTCOME_WIN:
      return "With best play, it wins.";
    case v1::OUTCOME_DRAW:
      return "With best play, it draws, and no move wins.";
    case v1::OUTCOME_LOSS:
      return "Against best play, every move loses.";
    default:
      return "";
  }
}

}  // namespace

Exit Hint(const Context& context, const std::string& game_id, int player, const BotOptions& bot) {
  const auto answer = context.client.SuggestMove(SuggestMoveRequestFor(game_id, player, bot));
  if (!answer.ok()) return Fail(context, answer.status());

  const v1::Cell& cell = answer->cell();
  const std::string proved = DescribeOutcome(answer->outcome());
  if (context.json) {
    std::cout << JsonLine(*answer);
  } else if (context.terminal.interactive) {
    const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
    if (found.ok() && NotationOf(found->game().rules()) != Notation::kRowAndCol) {
      std::cout << "Try " << CellName(found->game().rules(), cell.row(), cell.col()) << ".";
    } else {
      std::cout << "Try row " << cell.row() << ", column " << cell.col() << ".";
    }
    std::cout << (proved.empty() ? "" : " ") << proved << "\n";
  } else {  // For tictactoe move ID $(tictactoe hint ID).
    std::cout << cell.row() << " " << cell.col() << "\n";
    if (!proved.empty()) std::cerr << proved << "\n";
  }
  return Exit::kDone;
}

Action DefineHint(CLI::App& command) {
  command.description("Ask the bot for a move")->footer("tictactoe hint demo --level easy");
  static std::string game_id;
  static int player = 0;
  static BotOptions bot;
  AddGameId(command, game_id);
  AddChoice(command, "PLAYER", player, kPlayers, "By default whoever is next");
  AddBotOptions(command, bot);
  return [](const Context& context) { return Hint(context, game_id, player, bot); };
}

}  // namespace tictactoe::cli
