#pragma once

// The native format, `.ttt`: a rule, a move or an expectation a line.

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/script.h"

namespace tictactoe::formats {

inline constexpr std::pair<absl::string_view, Turns> kTurnNames[] = {
    {"alternate", Turns::kAlternate},
    {"x-first", Turns::kXFirst},
    {"o-first", Turns::kOFirst},
    {"free", Turns::kFree}};

absl::StatusOr<std::vector<ScriptGame>> ReadNative(absl::string_view text);

// Adds what one line says to the last of `games`, or to a new one. `games` isn't empty.
absl::Status ReadNativeLine(int line, absl::string_view text, std::vector<ScriptGame>& games);

// Whether the line, taken alone, is a statement or a comment.
bool IsNativeLine(absl::string_view text);

absl::string_view WithoutComment(absl::string_view line);

}  // namespace tictactoe::formats
