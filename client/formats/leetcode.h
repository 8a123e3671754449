#pragma once

// Examples of LeetCode's problem 348: an array of calls, an array of their arguments and perhaps
// an array of outputs, amid any other text.

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/script.h"

namespace tictactoe::formats {

// Whether the text holds an array like `["TicTacToe","move"]` or `[[3],[0,0,1]]`.
bool HasLeetCodeInput(absl::string_view text);

absl::StatusOr<std::vector<ScriptGame>> ReadLeetCode(absl::string_view text);

}  // namespace tictactoe::formats
