#include "client/cli/game_record.h"

#include <google/protobuf/util/time_util.h>

#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"
#include "client/lib/status_macros.h"

namespace tictactoe::cli {
namespace {

formats::GameRecord::Ending EndingOf(v1::EndReason reason) {
  using enum formats::GameRecord::Ending;
  switch (reason) {
    case v1::END_REASON_UNSPECIFIED:
      return kNone;
    case v1::END_REASON_LINE:
    case v1::END_REASON_BOARD_FULL:
      return kOnTheBoard;
    case v1::END_REASON_RESIGNATION:
      return kResignation;
    case v1::END_REASON_TIMEOUT:
      return kTimeout;
    case v1::END_REASON_AGREED_DRAW:
      return kAgreedDraw;
    case v1::END_REASON_ABORTED:
      return kAborted;
    default:
      return kForfeit;
  }
}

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

}  // namespace

absl::StatusOr<std::vector<v1::PlayedMove>> MovesOf(const Client& client, const v1::Game& game) {
  const int count = game.status().move_count();
  std::vector<v1::PlayedMove> moves;
  auto request = RequestFor<v1::ListMovesRequest>(game.game_id());
  request.set_page_size(kMaxPageSize);
  do {
    ASSIGN_OR_RETURN(const auto page, client.ListMoves(request));
    moves.insert(moves.end(), page.moves().begin(), page.moves().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty() && std::ssize(moves) < count);
  moves.resize(count);

  // A deleted game's id is free again, so the moves could have been another game's.
  ASSIGN_OR_RETURN(const auto again,
                   client.GetGame(RequestFor<v1::GetGameRequest>(game.game_id())));
  if (again.game().create_time() == game.create_time()) return moves;
  return Refusal(absl::StatusCode::kNotFound, reasons::kGameNotFound,
                 "the game was deleted while it was being exported");
}

formats::GameRecord RecordOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves) {
  const v1::GameStatus& status = game.status();
  formats::GameRecord record{.name = game.game_id(),
                             .rules = ToStatedRules(game.rules()),
                             .ending = EndingOf(status.end_reason()),
                             .winner = status.winner(),
                             .note = status.note()};
  if (game.players_size() == 2) record.players = {game.players(0), game.players(1)};
  for (const v1::PlayedMove& move : moves) {
    if (!move.takes_back())
      record.marks.push_back({move.row(), move.col(), move.player()});
    else if (!record.marks.empty())
      record.marks.pop_back();
  }
  return record;
}

std::string ScriptOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves) {
  formats::ScriptGame script{.rules = ToStatedRules(game.rules())};
  for (const v1::PlayedMove& move : moves) {
    if (move.move_number() > game.rules().opening_size())
      script.steps.push_back(StepFor(move, game.rules()));
  }
  const std::string comment = AddEnding(game.status(), script);
  script.steps.push_back(ExpectationOf(game.status()));
  return formats::WriteScript(
      script,
      {"Game " + game.game_id() + (game.players().empty() ? "" : ": ") + DescribePlayers(game),
       comment});
}

}  // namespace tictactoe::cli
