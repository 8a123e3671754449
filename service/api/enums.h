#pragma once

// The proto's value for each of the service's own, in the order of the service's enums.

#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

inline constexpr v1::TurnOrder kTurnOrders[] = {
    v1::TURN_ORDER_UNSPECIFIED, v1::TURN_ORDER_ALTERNATE, v1::TURN_ORDER_PLAYER_ONE_FIRST,
    v1::TURN_ORDER_PLAYER_TWO_FIRST, v1::TURN_ORDER_FREE};
inline constexpr v1::GameState kStates[] = {v1::GAME_STATE_IN_PROGRESS, v1::GAME_STATE_WON,
                                            v1::GAME_STATE_DRAWN, v1::GAME_STATE_ABORTED};
inline constexpr v1::EndReason kEndReasons[] = {
    v1::END_REASON_UNSPECIFIED, v1::END_REASON_LINE,    v1::END_REASON_BOARD_FULL,
    v1::END_REASON_RESIGNATION, v1::END_REASON_TIMEOUT, v1::END_REASON_AGREED_DRAW,
    v1::END_REASON_FORFEIT,     v1::END_REASON_ABORTED, v1::END_REASON_ILLEGAL_MOVE};
inline constexpr v1::BotLevel kBotLevels[] = {v1::BOT_LEVEL_EASY, v1::BOT_LEVEL_MEDIUM,
                                              v1::BOT_LEVEL_BEST, v1::BOT_LEVEL_RANDOM};
inline constexpr v1::Outcome kOutcomes[] = {v1::OUTCOME_UNSPECIFIED, v1::OUTCOME_WIN,
                                            v1::OUTCOME_DRAW, v1::OUTCOME_LOSS};
inline constexpr v1::OfferKind kOfferKinds[] = {v1::OFFER_KIND_DRAW, v1::OFFER_KIND_TAKE_BACK};

}  // namespace tictactoe::service
