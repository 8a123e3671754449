#include "client/cli/commands/commands.h"
#include "client/match/engine_server.h"

namespace tictactoe::cli {
namespace {

Exit RunEngine(const Context& context, v1::BotLevel level) {
  match::ServeAsEngine(context.client, level, std::cin, std::cout);
  return Exit::kDone;
}

}  // namespace

Action DefineEngine(CLI::App& command) {
  command.description("Be a Gomocup engine, with the server's bot")
      ->footer("tictactoe engine --level medium");
  static v1::BotLevel level = v1::BOT_LEVEL_UNSPECIFIED;
  AddChoice(command, "--level", level, kLevels, "How well the bot plays; by default best");
  return [](const Context& context) { return RunEngine(context, level); };
}

}  // namespace tictactoe::cli
