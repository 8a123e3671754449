#pragma once

// The native format, `.ttt`: a rule, moves or an expectation a line.

#include <vector>

#include "client/formats/notation/words.h"
#include "client/formats/reading.h"

namespace tictactoe::formats {

Records ReadNative(absl::string_view typed, Reading& reading);

// Adds what one normalized line says to the last of `games`, or to a new one. `games` isn't empty.
absl::Status ReadNativeLine(int line, absl::string_view text, std::vector<Record>& games);

// Whether the normalized line, taken alone, is a statement or a comment.
bool IsNativeLine(absl::string_view text);

absl::string_view WithoutComment(absl::string_view line);

}  // namespace tictactoe::formats
