#pragma once

#include <memory>
#include <string>

#include "service/store/store.h"

namespace tictactoe::service {

// Opens `memory`, `sqlite:PATH` or a `postgresql://` URL. An error is one line, with no password.
absl::StatusOr<std::unique_ptr<Store>> OpenStore(const std::string& location, size_t max_games,
                                                 CommitObserver on_commit = nullptr);

}  // namespace tictactoe::service
