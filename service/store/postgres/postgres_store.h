#pragma once

#include <memory>
#include <string>

#include "service/store/store.h"

namespace tictactoe::service {

// A store that any number of servers share, each with three connections. Creates or migrates its
// tables, safely if others start at the same time, and refuses ones that are newer or not ours.
absl::StatusOr<std::unique_ptr<Store>> OpenPostgresStore(const std::string& url,
                                                         CommitObserver on_commit = nullptr);

}  // namespace tictactoe::service
