#pragma once

#include <memory>

#include "service/store/store.h"

namespace tictactoe::service {

// A store that lasts as long as the process, and refuses more than `max_games`.
std::unique_ptr<Store> NewMemoryStore(size_t max_games);

}  // namespace tictactoe::service
