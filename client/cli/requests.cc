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

google::protobuf::Duration DurationProto(absl::Duration duration) {
  return google::protobuf::util::TimeUtil::NanosecondsToDuration(
      absl::ToInt64Nanoseconds(duration));
}

}  // namespace

v1::Rules ToProto(const formats::StatedRules& stated) {
  v1::Rules rules;
  if (stated.size) {
    rules.set_rows(stated.size->rows);
    rules.set_cols(stated.size->cols);
  }
  rules.set_win_length(stated.win_length.value_or(0));
  rules.set_exact_length(stated.exact_length);
  rules.set_gravity(stated.gravity);
  rules.set_renju(stated.renju);
  rules.set_illegal_move_loses(stated.illegal_move_loses);
  for (const auto& [turns, order] : kTurnOrders) {
    if (stated.turns == turns) rules.set_turn_order(order);
  }
  for (const formats::Move& move : stated.opening.value_or(std::vector<formats::Move>())) {
    v1::Cell& cell = *rules.add_opening();
    cell.set_row(RowOf(move, SizeOf(stated).rows));
    cell.set_col(move.col);
  }
  return rules;
}

formats::StatedRules ToStatedRules(const v1::Rules& rules) {
  formats::StatedRules stated{.size = formats::BoardSize{rules.rows(), rules.cols()},
                              .win_length = rules.win_length(),
                              .exact_length = rules.exact_length(),
                              .gravity = rules.gravity(),
                              .renju = rules.renju(),
                              .illegal_move_loses = rules.illegal_move_loses()};
  if (!rules.opening().empty()) stated.opening.emplace();
  for (const v1::Cell& cell : rules.opening()) stated.opening->push_back({cell.row(), cell.col()});
  for (const auto& [turns, order] : kTurnOrders) {
    if (rules.turn_order() == order) stated.turns = turns;
  }
  return stated;
}

formats::Outcome OutcomeOf(const v1::GameStatus& status) {
  if (status.state() == v1::GAME_STATE_DRAWN) return formats::Outcome::kDraw;
  if (status.state() == v1::GAME_STATE_ABORTED) return formats::Outcome::kAborted;
  return formats::WinFor(status.winner());
}

v1::CreateGameRequest CreateGameRequestFor(const std::string& game_id, const GameOptions& options) {
  auto request = RequestFor<v1::CreateGameRequest>(game_id);
  *request.mutable_rules() = ToProto(options.rules);
  v1::Clock& clock = *request.mutable_rules()->mutable_clock();
  *clock.mutable_per_move() = DurationProto(options.per_move);
  *clock.mutable_total() = DurationProto(options.total);
  *clock.mutable_increment() = DurationProto(options.increment);
  *clock.mutable_start_delay() = DurationProto(options.start_delay);
  *clock.mutable_outage_grace() = DurationProto(options.outage_grace);
  clock.set_untimed_first_move(options.untimed_first_move);
  request.mutable_labels()->insert(options.labels.begin(), options.labels.end());
  return request;
}

v1::MoveRequest MoveRequestFor(const v1::Game& game, const formats::Move& move, int move_number,
                               int next_player) {
  auto request = RequestFor<v1::MoveRequest>(game.game_id());
  request.set_drop(move.form == formats::Move::Form::kDrop);
  if (!request.drop()) request.set_row(RowOf(move, game.rules().rows()));
  request.set_col(move.col);
  request.set_player(move.player != 0 ? move.player : std::max(next_player, 1));
  request.set_move_number(move_number);
  return request;
}

v1::EndGameRequest EndGameRequestFor(const std::string& game_id, formats::End end,
                                     const std::string& note) {
  using enum formats::End::Kind;
  auto request = RequestFor<v1::EndGameRequest>(game_id, end.loser);
  request.set_reason(end.kind == kDraw    ? v1::END_REASON_AGREED_DRAW
                     : end.kind == kAbort ? v1::END_REASON_ABORTED
                                          : v1::END_REASON_FORFEIT);
  request.set_note(note);
  return request;
}

v1::TakeBackRequest TakeBackRequestFor(const std::string& game_id, const v1::GameStatus& status,
                                       int count) {
  auto request = RequestFor<v1::TakeBackRequest>(game_id);
  request.set_count(count);
  request.set_move_number(status.move_count() + 1);
  return request;
}

std::optional<Mark> MarkPlacedBy(const v1::MoveRequest& move, const v1::GameStatus& answer) {
  if (answer.end_reason() == v1::END_REASON_ILLEGAL_MOVE) return std::nullopt;
  return Mark{move.drop() ? answer.last_cell().row() : move.row(), move.col(), move.player()};
}

v1::Bot BotFor(int player, const BotOptions& options) {
  v1::Bot bot;
  bot.set_player(player);
  bot.set_level(options.level);
  if (options.seed) bot.set_seed(*options.seed);
  return bot;
}

v1::OpenOffer OfferBy(int player, v1::OfferKind kind) {
  v1::OpenOffer offer;
  offer.set_player(player);
  offer.set_kind(kind);
  return offer;
}

v1::SuggestMoveRequest SuggestMoveRequestFor(const std::string& game_id, int player,
                                             const BotOptions& bot) {
  auto request = RequestFor<v1::SuggestMoveRequest>(game_id, player);
  request.set_level(bot.level);
  if (bot.seed) request.set_seed(*bot.seed);
  return request;
}

}  // namespace tictactoe::cli
