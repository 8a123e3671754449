#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

using enum formats::End::Kind;

constexpr std::pair<const char*, formats::End::Kind> kKinds[] = {
    {"draw", kDraw}, {"abort", kAbort}, {"forfeit", kForfeit}};

Exit RunEnd(const Context& context, const std::string& game_id, const formats::End& end,
            const std::string& note) {
  if ((end.kind == kForfeit) != (end.loser != 0)) {
    return BadUsage(end.loser == 0 ? "forfeit needs the PLAYER who loses"
                                   : "only forfeit takes a PLAYER");
  }
  const auto answer = context.client.EndGame(EndGameRequestFor(game_id, end, note));
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer) : Describe(answer->status()) + ".\n");
  return Exit::kDone;
}

}  // namespace

Action DefineEnd(CLI::App& command) {
  command.description("End a game as drawn, aborted or forfeited")
      ->footer("tictactoe end demo forfeit O --note 'did not show up'");
  static std::string game_id, note;
  static formats::End end;
  AddGameId(command, game_id);
  AddChoice(command, "HOW", end.kind, kKinds, "How the game ends")->required();
  AddChoice(command, "PLAYER", end.loser, kPlayers, "Who forfeits");
  AddOption(command, "--note", note, ParseUtf8, "Why, in UTF-8; it stays with the game")
      ->type_name("TEXT");
  return [](const Context& context) { return RunEnd(context, game_id, end, note); };
}

}  // namespace tictactoe::cli
