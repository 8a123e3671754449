#pragma once

#include "absl/functional/function_ref.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {

inline constexpr char kNoTemporaryFile[] = "NO_TEMPORARY_FILE";

// Calls `use` with each game of a listing, oldest first, until it returns false. The server lists
// the newest first, so the pages wait in a temporary file, and only one is ever in memory.
absl::Status ForEachOldestFirst(const Client& client, v1::ListGamesRequest request,
                                absl::FunctionRef<bool(const v1::Game&)> use);

}  // namespace tictactoe::cli
