#include <algorithm>
#include <cstdint>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/match/illegal_tries.h"

namespace tictactoe::cli {
namespace {

// A line a game, but on a terminal the details go below, where there is room for them.
void Print(const Context& context, const v1::Game& game) {
  if (context.json) {
    std::cout << JsonLine(game);
    return;
  }
  const absl::Time created = absl::FromUnixSeconds(game.create_time().seconds());
  const std::string start =
      absl::StrFormat("%-14s  %s  ", Printable(game.game_id()),
                      absl::FormatTime("%Y-%m-%d %H:%M", created, absl::LocalTimeZone()));
  const std::string terms = DescribePlayers(game) + (game.players().empty() ? "" : "; ") +
                            DescribeBots(game) + (game.bots().empty() ? "" : "; ") +
                            Describe(game.rules());
  const std::string state = Describe(game.status()) + (game.status().has_offer() ? "; " : "") +
                            DescribeOffer(game.status());
  const std::string labels = (game.labels().empty() ? "" : "  ") + DescribeLabels(game);
  const Terminal& terminal = context.terminal;
  if (!terminal.interactive) {
    std::cout << start << terms << ": " << state << labels << "\n";
    return;
  }
  constexpr int kIndent = 4;
  std::cout << Wrap(start + state, terminal.width, kIndent) << "\n"
            << Paint(terminal, Colour::kFaint,
                     Wrap(std::string(kIndent, ' ') + terms + labels, terminal.width, kIndent))
            << "\n";
}

constexpr std::pair<const char*, v1::GameState> kStates[] = {
    {"in-progress", v1::GAME_STATE_IN_PROGRESS},
    {"won", v1::GAME_STATE_WON},
    {"drawn", v1::GAME_STATE_DRAWN},
    {"aborted", v1::GAME_STATE_ABORTED}};

Exit Follow(const Context& context, v1::GameState state, const Filter& filter, int64_t wanted) {
  auto request = filter.ToRequest<v1::WatchGamesRequest>();
  request.set_from_now(true);
  const absl::Status status =
      context.client.WatchGames(request, [&](const v1::WatchGamesResponse& news) {
        for (const v1::Game& game : news.games()) {
          if (state != v1::GAME_STATE_UNSPECIFIED && game.status().state() != state) continue;
          if (match::IsCountOfTries(game, filter.labels)) continue;
          Print(context, game);
          if (--wanted == 0) return false;
        }
        return std::cout.flush().good();
      });
  return status.ok() ? Exit::kDone : Fail(context, status);
}

Exit RunList(const Context& context, v1::GameState state, const Filter& filter,
             const std::optional<int>& limit, bool follow) {
  const int64_t wanted = limit ? *limit : INT64_MAX;
  if (follow) return Follow(context, state, filter, wanted);
  auto request = filter.ToRequest<v1::ListGamesRequest>();
  request.set_state(state);
  int64_t listed = 0;
  do {
    request.set_page_size(static_cast<int>(std::min<int64_t>(wanted - listed, kMaxPageSize)));
    const auto page = context.client.ListGames(request);
    if (!page.ok()) return Fail(context, page.status());
    for (const v1::Game& game : page->games()) {
      if (match::IsCountOfTries(game, filter.labels)) continue;
      Print(context, game);
      ++listed;
    }
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty() && listed < wanted && std::cout.flush().good());
  if (listed == 0 && context.terminal.interactive && !context.json) std::cout << "No games.\n";
  return Exit::kDone;
}

}  // namespace

Action DefineList(CLI::App& command) {
  command.description("List games, newest first")
      ->footer("tictactoe list --state won --label round=3");
  static v1::GameState state = v1::GAME_STATE_UNSPECIFIED;
  static Filter filter;
  static std::optional<int> limit;
  static bool follow = false;
  AddChoice(command, "--state", state, kStates, "Only the games in this state");
  AddFilterOptions(command, filter);
  AddOption(command, "--limit", limit, ParseLength,
            "The most games to list, from 1; by default all")
      ->type_name("N");
  command.add_flag("--follow", follow, "Instead, print games as they start and end from now on");
  return [](const Context& context) { return RunList(context, state, filter, limit, follow); };
}

}  // namespace tictactoe::cli
