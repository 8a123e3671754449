#include "client/cli/requests.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <utility>

namespace tictactoe::cli {
namespace {

constexpr std::pair<formats::Turns, v1::TurnOrder> kTurnOrders[] = {
    {formats::Turns::kAlternate, v1::TURN_ORDER_ALTERNATE},
    {formats::Turns::kXFirst, v1::TURN_ORDER_PLAYER_ONE_FIRST},
    {formats::Turns::kOFirst, v1::TURN_ORDER_PLAYER_TWO_FIRST},
    {formats::Turns::kFree, v1::TURN_ORDER_FREE}};

google::protobuf::Duration ToProto(absl::Duration duration) {
  return google::protobuf::util::TimeUtil::NanosecondsToDuration(
      absl::ToInt64Nanoseconds(duration));
}

}  // namespace

void Overlay(const formats::StatedRules& stated, v1::Rules& rules) {
  if (stated.size) {
    rules.set_rows(stated.size->rows);
    rules.set_cols(stated.size->cols);
  }
  if (stated.win_length) rules.set_win_length(*stated.win_length);
  if (stated.exact_length) rules.set_exact_length(true);
  for (const auto& [turns, order] : kTurnOrders) {
    if (stated.turns == turns) rules.set_turn_order(order);
  }
}

formats::StatedRules ToStatedRules(const v1::Rules& rules) {
  formats::StatedRules stated{.size = formats::BoardSize{rules.rows(), rules.cols()},
                              .win_length = rules.win_length(),
                              .exact_length = rules.exact_length()};
  for (const auto& [turns, order] : kTurnOrders) {
    if (rules.turn_order() == order) stated.turns = turns;
  }
  return stated;
}

v1::CreateGameRequest CreateGameRequestFor(const std::string& game_id, const GameOptions& options) {
  auto request = RequestFor<v1::CreateGameRequest>(game_id);
  Overlay(options.rules, *request.mutable_rules());
  v1::Clock& clock = *request.mutable_rules()->mutable_clock();
  *clock.mutable_per_move() = ToProto(options.per_move);
  *clock.mutable_total() = ToProto(options.total);
  *clock.mutable_increment() = ToProto(options.increment);
  *clock.mutable_start_delay() = ToProto(options.start_delay);
  request.mutable_labels()->insert(options.labels.begin(), options.labels.end());
  return request;
}

v1::MoveRequest MoveRequestFor(const std::string& game_id, const formats::Move& move,
                               int move_number, int next_player) {
  auto request = RequestFor<v1::MoveRequest>(game_id);
  request.set_row(move.row);
  request.set_col(move.col);
  request.set_player(move.player != 0 ? move.player : std::max(next_player, 1));
  request.set_move_number(move_number);
  return request;
}

v1::SuggestMoveRequest SuggestMoveRequestFor(const std::string& game_id, int player,
                                             const BotOptions& bot) {
  auto request = RequestFor<v1::SuggestMoveRequest>(game_id, player);
  request.set_level(bot.level);
  if (bot.seed) request.set_seed(*bot.seed);
  return request;
}

}  // namespace tictactoe::cli
