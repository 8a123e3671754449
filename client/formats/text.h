#pragma once

// From a file's bytes to the text that the readers see, and back to a terminal.

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// Returns UTF-8 with `\n` line ends, plain spaces and no invisible characters or colour codes.
// Takes UTF-8 or UTF-16, marked or not; bytes that aren't UTF-8 are Windows-1252. Refuses binary
// files.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes);

// Replaces curly quotes, dashes and full-width forms with their ASCII counterparts.
std::string FoldPunctuation(absl::string_view text);

// Escapes whatever a terminal might act on.
std::string Printable(absl::string_view text);

// The start of `text`, printable and in quotes, for an error message.
std::string Quote(absl::string_view text);

}  // namespace tictactoe::formats
