#pragma once

#include "service/engine/rules.h"

namespace tictactoe::service {

inline constexpr Player X = Player::kOne;
inline constexpr Player O = Player::kTwo;

}  // namespace tictactoe::service
