#include <google/protobuf/util/time_util.h>

#include <nlohmann/json.hpp>

#include "client/cli/commands/commands.h"
#include "client/formats/script.h"

namespace tictactoe::cli {
namespace {

// The moves that the game had when it was read, however many it has by now.
absl::Status AddMoves(const Client& client, const v1::Game& game,
                      std::vector<formats::Step>& steps) {
  const int count = game.status().move_count();
  auto request = RequestFor<v1::ListMovesRequest>(game.game_id());
  request.set_page_size(kMaxPageSize);
  do {
    const auto page = client.ListMoves(request);
    if (!page.ok()) return page.status();
    for (const v1::PlayedMove& move : page->moves()) {
      if (move.move_number() > count) break;
      steps.push_back({formats::Move{move.row(), move.col(), move.player()}});
    }
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty() && std::ssize(steps) < count);
  return absl::OkStatus();
}

// A deleted game's id is free again, so the moves could have been another game's.
absl::Status CheckNotReplaced(const Client& client, const v1::Game& game) {
  const auto again = client.GetGame(RequestFor<v1::GetGameRequest>(game.game_id()));
  if (!again.ok()) return again.status();
  if (again->game().create_time() == game.create_time()) return absl::OkStatus();
  return absl::NotFoundError("GAME_NOT_FOUND: the game was deleted while it was being exported");
}

Exit Run(const Context& context, const std::string& game_id) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  const v1::Game& game = found->game();
  formats::ScriptGame script{.rules = ToStatedRules(game.rules())};
  absl::Status read = AddMoves(context.client, game, script.steps);
  if (read.ok()) read = CheckNotReplaced(context.client, game);
  if (!read.ok()) return Fail(context, read);

  const v1::GameStatus& status = game.status();
  formats::Comments comments{.title = "Game " + game_id};
  if (status.winner() != 0 && status.end_reason() != v1::END_REASON_LINE) {
    const int loser = 3 - status.winner();
    script.steps.push_back({formats::Resign{loser}});
    if (status.end_reason() == v1::END_REASON_TIMEOUT)
      comments.resignation = MarkOf(loser) + " ran out of time";
  }
  if (status.state() == v1::GAME_STATE_DRAWN) {
    script.steps.push_back({formats::ExpectDraw{}});
  } else {
    script.steps.push_back({formats::ExpectWinner{status.winner()}});
  }
  const std::string text = formats::WriteScript(script, comments);
  std::cout << (context.json ? JsonObjectLine({{"game_id", game_id}, {"script", text}}) : text);
  return Exit::kDone;
}

}  // namespace

Command ExportCommand() {
  return CommandOnGame("export", "Print a script that replays a game", Run);
}

}  // namespace tictactoe::cli
