#include "client/cli/game_record.h"

#include <google/protobuf/util/time_util.h>

#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"
#include "client/lib/message_json.h"
#include "client/lib/status_macros.h"

namespace tictactoe::cli {
namespace {

formats::Result::Reason ReasonFor(v1::EndReason reason) {
  using enum formats::Result::Reason;
  switch (reason) {
    case v1::END_REASON_UNSPECIFIED:
    case v1::END_REASON_ABORTED:
      return kNotStated;
    case v1::END_REASON_LINE:
    case v1::END_REASON_BOARD_FULL:
      return kOnTheBoard;
    case v1::END_REASON_RESIGNATION:
      return kResignation;
    case v1::END_REASON_TIMEOUT:
      return kTimeout;
    case v1::END_REASON_AGREED_DRAW:
      return kAgreement;
    case v1::END_REASON_ILLEGAL_MOVE:
      return kIllegalMove;
    default:
      return kForfeit;
  }
}

std::string LabelOf(const v1::Game& game, const char* key) {
  return game.labels().contains(key) ? game.labels().at(key) : "";
}

std::array<std::string, 2> NamesOf(const v1::Game& game) {
  if (game.players_size() == 2) return {game.players(0), game.players(1)};
  const std::string x = LabelOf(game, kNameLabels[0]), o = LabelOf(game, kNameLabels[1]);
  // Two different names are somebody's own labels. As players, they would change the standings.
  if (x != o && !x.empty() && !o.empty()) return {};
  return {x, o};
}

Json TimeOrNull(bool has_time, const google::protobuf::Timestamp& time) {
  return has_time ? Json(google::protobuf::util::TimeUtil::ToString(time)) : Json();
}

Json TextOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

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

formats::Record RecordOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves) {
  const v1::GameStatus& status = game.status();
  formats::Record record{.rules = ToStatedRules(game.rules()),
                         .result = {{OutcomeOf(status), ReasonFor(status.end_reason())}},
                         .note = status.note()};
  record.players = NamesOf(game);
  record.date = LabelOf(game, kDateLabel);
  for (const v1::PlayedMove& move : moves) {
    if (move.takes_back()) {
      record.steps.push_back({formats::TakeBack{}});
    } else if (move.move_number() > game.rules().opening_size()) {
      record.steps.push_back({formats::Move{move.row(), move.col(), move.player()}});
    }
  }
  return record;
}

std::string ScriptOf(const v1::Game& game, const formats::Record& record) {
  return WriteNative(record, "Game " + game.game_id() + (game.players().empty() ? "" : ": ") +
                                 DescribePlayers(game));
}

Json ExportRowOf(const v1::Game& game, const formats::Record& record) {
  const v1::GameStatus& status = game.status();
  const v1::Rules& rules = game.rules();
  Json opening = Json::array(), moves = Json::array();
  for (const v1::Cell& cell : rules.opening()) opening.push_back({cell.row(), cell.col()});
  for (const formats::Move& mark : MarksOf(record))
    moves.push_back({mark.row, mark.col, mark.player});
  const std::string end_reason = ShortName(v1::EndReason_Name(status.end_reason()), "END_REASON_");
  return {{"game_id", game.game_id()},
          {"player_1", TextOrNull(record.players[0])},
          {"player_2", TextOrNull(record.players[1])},
          {"state", StateName(status.state())},
          {"winner", status.winner()},
          {"end_reason", TextOrNull(IsOver(status) ? end_reason : "")},
          {"note", TextOrNull(status.note())},
          {"date", TextOrNull(record.date)},
          {"create_time", TimeOrNull(game.has_create_time(), game.create_time())},
          {"end_time", TimeOrNull(game.has_end_time(), game.end_time())},
          {"rows", rules.rows()},
          {"cols", rules.cols()},
          {"win_length", rules.win_length()},
          {"exact_length", rules.exact_length()},
          {"turn_order", ShortName(v1::TurnOrder_Name(rules.turn_order()), "TURN_ORDER_")},
          {"gravity", rules.gravity()},
          {"renju", rules.renju()},
          {"illegal_move_loses", rules.illegal_move_loses()},
          {"clock", rules.has_clock() ? MessageToJson(rules.clock()).value_or(Json()) : Json()},
          {"labels", Labels(game.labels().begin(), game.labels().end())},
          {"opening", std::move(opening)},
          {"moves", std::move(moves)}};
}

}  // namespace tictactoe::cli
