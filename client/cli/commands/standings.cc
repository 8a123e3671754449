#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

Exit RunStandings(const Context& context, const Filter& filter, int limit) {
  auto request = filter.ToRequest<v1::GetStandingsRequest>();
  request.set_limit(limit);
  const auto answer = context.client.GetStandings(request);
  if (!answer.ok()) return Fail(context, answer.status());
  if (context.json) {
    std::cout << JsonLine(*answer);
  } else if (answer->standings().empty()) {
    std::cout << "No finished games with players.\n";
  } else {
    std::cout << "  Points     Won   Drawn    Lost  Player\n";
    for (const v1::Standing& row : answer->standings()) {
      const std::string figures =
          absl::StrFormat("%8.1f%8d%8d%8d  ", row.wins() + row.draws() / 2.0, row.wins(),
                          row.draws(), row.losses());
      std::cout << PlayerRow(figures, row.player(), context.terminal);
    }
  }
  return Exit::kDone;
}

}  // namespace

Action DefineStandings(CLI::App& command) {
  command.description("Count each player's wins, draws and losses")
      ->footer("tictactoe standings --label cup=spring");
  static Filter filter;
  static int limit = 0;
  AddFilterOptions(command, filter);
  AddOption(command, "--limit", limit, ParseLength,
            "The most players to show, from 1 to 1,000; by default 100")
      ->type_name("N");
  return [](const Context& context) { return RunStandings(context, filter, limit); };
}

}  // namespace tictactoe::cli
