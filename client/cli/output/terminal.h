#pragma once

#include <string>

#include "client/formats/text.h"

namespace tictactoe::cli {

using formats::Printable;

// What an output stream can show.
struct Terminal {
  static Terminal Of(int descriptor);

  bool interactive = false;  // A terminal that understands cursor movement.
  bool colour = false;
  int width = 125;  // In characters. Files and pipes get these.
  int height = 50;
};

enum class Colour { kRed = 31, kGreen = 32, kYellow = 33, kCyan = 36, kFaint = 2 };

std::string Paint(const Terminal& terminal, Colour colour, absl::string_view text);

// Breaks a line that is wider than `width`, at spaces where it can, and indents what follows.
std::string Wrap(absl::string_view line, int width, int indent);

// A table's row, with its newline. The name is made Printable, and comes last, since its width on a
// terminal is not its length.
std::string PlayerRow(const std::string& figures, absl::string_view name, const Terminal& terminal);

// Writes a line to standard error, as Printable text.
void PrintError(absl::string_view message);

}  // namespace tictactoe::cli
