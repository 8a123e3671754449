#include "client/cli/output/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace tictactoe::cli {
namespace {

absl::string_view Environment(const char* name) {
  return absl::NullSafeStringView(std::getenv(name));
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

std::string Wrap(absl::string_view line, int width, int indent) {
  constexpr int kLeastRoom = 10;
  width = std::max(width, indent + kLeastRoom);
  std::string wrapped;
  for (int room = width;; room = width - indent) {
    size_t end = formats::BytesThatFit(line, room);
    if (end == line.size()) return absl::StrCat(wrapped, line);
    const size_t space = line.rfind(' ', end);
    if (space != absl::string_view::npos &&
        space > static_cast<size_t>(wrapped.empty() ? indent : 0))
      end = space;
    absl::StrAppend(&wrapped, absl::StripTrailingAsciiWhitespace(line.substr(0, end)), "\n",
                    std::string(indent, ' '));
    line = absl::StripLeadingAsciiWhitespace(line.substr(end));
  }
}

std::string PlayerRow(const std::string& figures, absl::string_view name,
                      const Terminal& terminal) {
  return Wrap(figures + Printable(name), terminal.width, static_cast<int>(figures.size())) + "\n";
}

void PrintError(absl::string_view message) { std::cerr << Printable(message) + "\n"; }

}  // namespace tictactoe::cli
