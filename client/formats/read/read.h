#pragma once

// Reads a file in any format of docs/scripts.md.

#include <string>
#include <vector>

#include "client/formats/reading.h"

namespace tictactoe::formats {

inline constexpr size_t kMaxFileBytes = size_t{64} << 20;

// Refuses a file that is over that limit, or is a workbook. The error starts with `1: `.
absl::Status CheckIsText(absl::string_view bytes);

struct Contents {
  // Each has the rules that its file states, then those of the options, then its format's.
  std::vector<Record> games;
  std::vector<std::string> warnings;  // Of what was skipped, and could have changed a game.
};

// Takes linear time. Errors and warnings start with `name:line: `, and are safe to print on a
// terminal. The error is NOT_FOUND if the file is about something other than games, and otherwise
// INVALID_ARGUMENT. Only when importing can there be no game, and then there is a warning.
absl::StatusOr<Contents> ReadFile(absl::string_view name, absl::string_view bytes,
                                  const ReadOptions& options = {});

}  // namespace tictactoe::formats
