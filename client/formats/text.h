#pragma once

// From a file's bytes to the text that the readers see, and back to a terminal.

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// Returns UTF-8 with `\n` line ends, plain spaces and no invisible characters or colour codes.
// The bytes are what their byte-order mark says, or else UTF-8, and those that aren't become
// spaces. Refuses a workbook.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes);

// Replaces curly quotes, dashes and full-width forms with their ASCII counterparts.
std::string FoldPunctuation(absl::string_view text);

bool IsUtf8(absl::string_view text);
// The longest start of some UTF-8 that fits in so many bytes and ends between characters.
absl::string_view CutUtf8(absl::string_view text, size_t max_bytes);

// Writes as \xNN whatever a terminal might act on: control characters, line separators, direction
// marks, and bytes that aren't UTF-8.
std::string Printable(absl::string_view text);

// How many bytes at the start of `text` fit in that many columns of a terminal.
size_t BytesThatFit(absl::string_view text, int columns);

// The start of `text`, printable and in quotes, for an error message.
std::string Quote(absl::string_view text);

}  // namespace tictactoe::formats
