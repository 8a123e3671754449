#include "client/cli/requests.h"

#include <algorithm>

namespace tictactoe::cli {
namespace {

v1::TurnOrder ToTurnOrder(formats::Turns turns) {
  switch (turns) {
    case formats::Turns::kAlternate:
      return v1::TURN_ORDER_ALTERNATE;
    case formats::Turns::kXFirst:
      return v1::TURN_ORDER_PLAYER_ONE_FIRST;
    case formats::Turns::kOFirst:
      return v1::TURN_ORDER_PLAYER_TWO_FIRST;
    case formats::Turns::kFree:
      return v1::TURN_ORDER_FREE;
  }
  return v1::TURN_ORDER_UNSPECIFIED;
}

void Overlay(const formats::StatedRules& stated, v1::Rules& rules) {
  if (stated.size) {
    rules.set_rows(stated.size->rows);
    rules.set_cols(stated.size->cols);
  }
  if (stated.win_length) rules.set_win_length(*stated.win_length);
  if (stated.exact_length) rules.set_exact_length(true);
  if (stated.turns) rules.set_turn_order(ToTurnOrder(*stated.turns));
}

}  // namespace

v1::Rules RulesFor(const formats::ScriptGame& game, const formats::StatedRules& flags) {
  v1::Rules rules;
  Overlay({.turns = game.default_turns}, rules);
  Overlay(flags, rules);
  Overlay(game.rules, rules);
  return rules;
}

v1::MoveRequest MoveRequestFor(const std::string& game_id, const formats::Move& move,
                               int move_number, int next_player) {
  v1::MoveRequest request;
  request.set_game_id(game_id);
  request.set_row(move.row);
  request.set_col(move.col);
  request.set_player(move.player != 0 ? move.player : std::max(next_player, 1));
  request.set_move_number(move_number);
  return request;
}

v1::GetGameRequest GetGameRequestFor(const std::string& game_id) {
  v1::GetGameRequest request;
  request.set_game_id(game_id);
  return request;
}

}  // namespace tictactoe::cli
