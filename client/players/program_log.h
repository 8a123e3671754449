#pragma once

#include <array>
#include <fstream>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace tictactoe::players {

// A file with all that passed between the runner and one program. Each line has the time, then `>`
// for what was sent, `<` for the output, `!` for standard error or `#` for a note. Until Open
// succeeds, nothing is written.
class ProgramLog {
 public:
  ~ProgramLog() { WriteHeld(); }

  // Appends to the file.
  absl::Status Open(const std::string& path);

  // `stream` is STDIN_FILENO, STDOUT_FILENO or STDERR_FILENO. Once the file has 32 MiB, only the
  // last 64 KiB of each stream are kept.
  void Add(int stream, absl::string_view bytes);
  void Note(absl::string_view text);

 private:
  void WriteHeld();
  void WriteLines(char marker, absl::string_view lines);

  std::ofstream file_;
  size_t bytes_written_ = 0;
  // By stream: a line that has yet to end, or once the file is full, the stream's last bytes.
  std::array<std::string, 3> held_;
};

}  // namespace tictactoe::players
