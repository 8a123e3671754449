#include "client/match/autoplay.h"

#include "absl/strings/str_cat.h"
#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit Run(const Context& context, const match::Entrant& entrant) {
  const bool has_bot = entrant.level != v1::BOT_LEVEL_UNSPECIFIED;
  if (entrant.name.empty() || entrant.command.empty() != has_bot)
    return BadUsage("give --player, and either --engine or --level");
  if (const absl::Status started =
          has_bot ? absl::OkStatus() : match::ChildProcess::Start(entrant.command).status();
      !started.ok()) {
    PrintError(absl::StrCat("tictactoe: the engine ", started.message()));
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

Command AutoplayCommand() {
  Command command{"autoplay", "Play a player's games as they appear",
                  "--player ada --engine ./pbrain-ada"};
  auto& [entrant] = command.BindArguments(Run);
  command.Add("--player NAME", entrant.name, ParseName, "Whose games to play");
  command.Add("--engine COMMAND", entrant.command, match::SplitCommand,
              "A Gomocup engine that makes the moves, with its arguments");
  command.Add("--level LEVEL", entrant.level, OneOf(kLevels),
              "Or the server's bot: easy, medium or best");
  return command;
}

}  // namespace tictactoe::cli
