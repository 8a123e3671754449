#pragma once

// From a file's bytes to the text that the readers see, and back to a terminal.

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace tictactoe::formats {

// What DecodeText leaves in place of bytes that it can't decode.
inline constexpr absl::string_view kUndecoded = "\uFFFD";

// Returns UTF-8, with names and notes as they were typed. The bytes are what their byte-order mark
// says, or else `charset`. Nothing if ICU doesn't know that.
std::optional<std::string> DecodeText(absl::string_view bytes,
                                      const std::string& charset = "UTF-8");

// The text as the formats' own words and numbers are matched: with `\n` line ends, plain spaces,
// ASCII for curly quotes, dashes and full-width forms, and no invisible characters or colour codes.
// kUndecoded becomes a space.
std::string Normalize(absl::string_view text);

// The bytes of the first character of some UTF-8, which is not empty.
absl::string_view CharacterAt(absl::string_view text);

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
