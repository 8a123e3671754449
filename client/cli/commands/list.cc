#include <algorithm>
#include <cstdint>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

std::string Row(const v1::Game& game) {
  const absl::Time created = absl::FromUnixSeconds(game.create_time().seconds());
  return absl::StrFormat("%-14s  %s  %s: %s%s%s\n", Printable(game.game_id()),
                         absl::FormatTime("%Y-%m-%d %H:%M", created, absl::LocalTimeZone()),
                         Describe(game.rules()), Describe(game.status()),
                         game.labels().empty() ? "" : "  ", DescribeLabels(game));
}

constexpr std::pair<const char*, v1::GameState> kStates[] = {
    {"in-progress", v1::GAME_STATE_IN_PROGRESS},
    {"in_progress", v1::GAME_STATE_IN_PROGRESS},
    {"won", v1::GAME_STATE_WON},
    {"drawn", v1::GAME_STATE_DRAWN},
    {"aborted", v1::GAME_STATE_ABORTED}};

Exit Run(const Context& context, const v1::GameState& state, const Labels& labels,
         const std::optional<int>& limit) {
  v1::ListGamesRequest request;
  request.set_state(state);
  request.mutable_labels()->insert(labels.begin(), labels.end());
  const int64_t wanted = limit ? *limit : INT64_MAX;
  int64_t listed = 0;
  do {
    request.set_page_size(static_cast<int>(std::min<int64_t>(wanted - listed, kMaxPageSize)));
    const auto page = context.client.ListGames(request);
    if (!page.ok()) return Fail(context, page.status());
    for (const v1::Game& game : page->games())
      std::cout << (context.json ? JsonLine(game) : Row(game));
    listed += page->games_size();
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty() && listed < wanted && std::cout.flush().good());
  if (listed == 0 && context.terminal.interactive && !context.json) std::cout << "No games.\n";
  return Exit::kDone;
}

}  // namespace

Command ListCommand() {
  Command command{"list", "List games, newest first", "--state won --label round=3"};
  auto& [state, labels, limit] = command.BindArguments(Run);
  command.Add("--state STATE", state, OneOf(kStates), "One of in-progress, won, drawn, aborted");
  AddLabelOption(command, labels);
  command.Add("--limit N", limit, ParseLength, "The most games to list, from 1; by default all");
  return command;
}

}  // namespace tictactoe::cli
