#pragma once

#include <memory>
#include <string>

#include "service/store/store.h"

namespace tictactoe::service {

// Opens or creates the file. A commit survives a crash and a power cut. Refuses, and leaves as it
// is, a file that another server has open, that is not ours, or whose schema is newer.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const std::string& path,
                                                       CommitObserver on_commit = nullptr);

}  // namespace tictactoe::service
