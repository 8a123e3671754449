#include "client/cli/output/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "absl/strings/str_cat.h"

namespace tictactoe::cli {
namespace {

absl::string_view Environment(const char* name) {
  return absl::NullSafeStringView(std::getenv(name));
}

// The bytes of the text's first character, or 0 if it is malformed.
size_t CharacterLength(absl::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  char32_t code = lead & (0x7f >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  const char32_t lowest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= lowest && code <= 0x10ffff && !surrogate ? length : 0;
}

// C0, DEL or C1. The text starts with a whole character.
bool StartsWithControl(absl::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  return lead < 0x20 || lead == 0x7f ||
         (lead == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0);
}

}  // namespace

Terminal Terminal::Of(int descriptor) {
  Terminal terminal;
  if (isatty(descriptor) == 0 || Environment("TERM") == "dumb") return terminal;
  terminal.interactive = true;
  terminal.colour = Environment("NO_COLOR").empty();
  winsize size{};
  const bool known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  terminal.width = known ? size.ws_col : 80;
  terminal.height = known ? size.ws_row : 24;
  return terminal;
}

std::string Paint(const Terminal& terminal, Colour colour, absl::string_view text) {
  if (!terminal.colour) return std::string{text};
  return absl::StrCat("\x1b[", static_cast<int>(colour), "m", text, "\x1b[0m");
}

std::string Printable(absl::string_view text) {
  std::string printable;
  while (!text.empty()) {
    if (const size_t length = CharacterLength(text); length > 0 && !StartsWithControl(text)) {
      absl::StrAppend(&printable, text.substr(0, length));
      text.remove_prefix(length);
    } else {
      absl::StrAppend(&printable, "\\x", absl::Hex(text[0] & 0xff, absl::kZeroPad2));
      text.remove_prefix(1);
    }
  }
  return printable;
}

bool IsUtf8(absl::string_view text) {
  while (!text.empty()) {
    const size_t length = CharacterLength(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

void Complain(absl::string_view message) { std::cerr << Printable(message) + "\n"; }

}  // namespace tictactoe::cli
