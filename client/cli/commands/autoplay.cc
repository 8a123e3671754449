#include "client/match/autoplay.h"

#include "absl/strings/str_cat.h"
#include "client/cli/commands/commands.h"
#include "client/players/child_process.h"

namespace tictactoe::cli {
namespace {

// These two find out now what would otherwise cost a game. They are empty if all is well.
std::string WhyNoBot(const Client& client) {
  v1::SuggestMoveRequest request;
  request.set_game_id("autoplay-check");
  request.set_player(1);
  const bool refused = absl::IsPermissionDenied(client.SuggestMove(request).status());
  return refused ? "--level needs an admin's key; with a player's, give --engine" : "";
}

std::string WhyNoEngine(const Client& client, const match::Entrant& entrant) {
  v1::Rules gomoku;
  gomoku.set_rows(15);
  gomoku.set_cols(15);
  gomoku.set_win_length(5);
  const absl::Status started = StartPlayer(client, entrant, gomoku)->StartStatus();
  // One that refuses this board may suit its games' own.
  return started.ok() || absl::IsFailedPrecondition(started)
             ? ""
             : absl::StrCat("the engine ", started.message());
}

Exit RunAutoplay(const Context& context, const match::Entrant& entrant) {
  const bool has_bot = entrant.bot();
  if (entrant.name.empty() || entrant.command.empty() != has_bot)
    return BadUsage("give --player, and either --engine or --level");
  if (const std::string problem =
          has_bot ? WhyNoBot(context.client) : WhyNoEngine(context.client, entrant);
      !problem.empty()) {
    PrintError("tictactoe: " + problem);
    return Exit::kBadInput;
  }
  if (context.terminal.interactive && !context.json)
    std::cout << "Playing as " << Printable(entrant.name) << " until Ctrl-C.\n" << std::flush;
  const auto on_result = [&](const v1::Game& game) {
    std::cout << (context.json ? JsonLine(game) : ResultLine(game) + "\n") << std::flush;
  };
  const auto on_trouble = [](const std::string& game_id, const std::string& trouble) {
    PrintError("Game " + game_id + ": " + trouble);
  };
  return Fail(context, match::Autoplay(context.client, entrant, {on_result, on_trouble}));
}

}  // namespace

Action DefineAutoplay(CLI::App& command) {
  command.description("Play a player's games as they appear")
      ->footer("tictactoe autoplay --player ada --engine ./pbrain-ada");
  static match::Entrant entrant;
  AddOption(command, "--player", entrant.name, ParseName,
            "Whose games to play: with a player key, its own name")
      ->type_name("NAME");
  AddOption(command, "--engine", entrant.command, players::SplitCommand,
            "A Gomocup engine that makes the moves, with its arguments")
      ->type_name("COMMAND");
  AddChoice(command, "--level", entrant.level, kLevels, "Or the server's bot, at this level");
  return [](const Context& context) { return RunAutoplay(context, entrant); };
}

}  // namespace tictactoe::cli
