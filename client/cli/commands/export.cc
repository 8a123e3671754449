#include <google/protobuf/util/time_util.h>

#include <nlohmann/json.hpp>

#include "client/cli/commands/commands.h"
#include "client/formats/script.h"

namespace tictactoe::cli {
namespace {

formats::Step StepFor(const v1::PlayedMove& move, const v1::Rules& rules) {
  if (move.takes_back()) return {formats::TakeBack{}};
  if (rules.gravity())
    return {formats::Move{0, move.col(), move.player(), formats::Move::Form::kDrop}};
  return {formats::Move{move.row(), move.col(), move.player()}};
}

// Adds the step that ends the game, unless the board did. Returns what that step can't say.
std::string AddEnding(const v1::GameStatus& status, formats::ScriptGame& script) {
  std::vector<formats::Step>& steps = script.steps;
  using enum formats::End::Kind;
  const int loser = status.winner() == 0 ? 0 : 3 - status.winner();
  const auto end = [&](formats::End::Kind kind) {
    steps.push_back({formats::End{kind, loser}});
    script.note = status.note();
  };
  switch (status.end_reason()) {
    case v1::END_REASON_AGREED_DRAW:
      end(kDraw);
      break;
    case v1::END_REASON_ABORTED:
      end(kAbort);
      break;
    case v1::END_REASON_FORFEIT:
      end(kForfeit);
      break;
    case v1::END_REASON_RESIGNATION:
      steps.push_back({formats::Resign{loser}});
      break;
    case v1::END_REASON_TIMEOUT:
      steps.push_back({formats::Resign{loser}});
      return MarkOf(loser) + " ran out of time";
    case v1::END_REASON_ILLEGAL_MOVE:
      steps.push_back({formats::End{kIllegalMove, loser}});
      return status.note();
    default:
      break;
  }
  return "";
}

formats::Step ExpectationOf(const v1::GameStatus& status) {
  if (status.state() == v1::GAME_STATE_DRAWN) return {formats::ExpectDraw{}};
  if (status.state() == v1::GAME_STATE_ABORTED) return {formats::ExpectAborted{}};
  return {formats::ExpectWinner{status.winner()}};
}

// The moves after the opening that the game had when it was read, however many it has by now.
absl::Status AddMoves(const Client& client, const v1::Game& game,
                      std::vector<formats::Step>& steps) {
  const int count = game.status().move_count();
  auto request = RequestFor<v1::ListMovesRequest>(game.game_id());
  request.set_page_size(kMaxPageSize);
  do {
    const auto page = client.ListMoves(request);
    if (!page.ok()) return page.status();
    for (const v1::PlayedMove& move : page->moves()) {
      if (move.move_number() > count) return absl::OkStatus();
      if (move.move_number() > game.rules().opening_size())
        steps.push_back(StepFor(move, game.rules()));
    }
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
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

  const std::string comment = AddEnding(game.status(), script);
  script.steps.push_back(ExpectationOf(game.status()));
  const std::string text = formats::WriteScript(
      script,
      {"Game " + game_id + (game.players().empty() ? "" : ": ") + DescribePlayers(game), comment});
  std::cout << (context.json ? JsonObjectLine({{"game_id", game_id}, {"script", text}}) : text);
  return Exit::kDone;
}

}  // namespace

Command ExportCommand() {
  return CommandOnGame("export", "Print a script that replays a game", Run);
}

}  // namespace tictactoe::cli
