#include "client/cli/commands/commands.h"
#include "client/match/engine_server.h"

namespace tictactoe::cli {
namespace {

Exit RunEngine(const Context& context, const v1::BotLevel& level) {
  match::ServeAsEngine(context.client, level, std::cin, std::cout);
  return Exit::kDone;
}

}  // namespace

Command EngineCommand() {
  Command command{"engine", "Be a Gomocup engine, with the server's bot", "--level medium"};
  command.Add("--level LEVEL", std::get<0>(command.BindArguments(RunEngine)), OneOf(kLevels),
              "One of easy, medium, best (the default)");
  return command;
}

}  // namespace tictactoe::cli
