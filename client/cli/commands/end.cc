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

Command EndCommand() {
  Command command{"end", "End a game as drawn, aborted or forfeited",
                  "demo forfeit O --note 'did not show up'"};
  auto& [game_id, end, note] = command.BindArguments(RunEnd);
  AddGameId(command, game_id);
  command.Add("HOW", end.kind, OneOf(kKinds), "One of draw, abort, forfeit");
  command.Add("[PLAYER]", end.loser, OneOf(kPlayers), "Who forfeits: 1, 2, X or O");
  command.Add("--note TEXT", note, ParseUtf8, "Why, in UTF-8; it stays with the game");
  return command;
}

}  // namespace tictactoe::cli
