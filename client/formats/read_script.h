#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/script.h"

namespace tictactoe::formats {

inline constexpr size_t kMaxScriptBytes = size_t{64} << 20;

// Reads the games, at least one, of a file in any format of docs/scripts.md, in linear time.
// `name` is used in errors, which are INVALID_ARGUMENT, read `name:line: what is wrong` and are
// safe to print on a terminal.
absl::StatusOr<std::vector<ScriptGame>> ReadScript(absl::string_view name, absl::string_view bytes);

}  // namespace tictactoe::formats
