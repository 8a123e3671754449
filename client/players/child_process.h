#pragma once

#include <unistd.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/players/program_log.h"
#include "client/players/supervisor.h"

namespace tictactoe::players {

// A program that is spoken to in lines, and timed. It and whatever it starts are killed when this
// object goes. Errors read on from its name: "exited with status 1".
class ChildProcess {
 public:
  // With no `log_file`, nothing is logged. Every error is UNAVAILABLE.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(const Command& command,
                                                             const std::string& log_file);

  // Starts time_taken() from zero, and forgets LastWords(). Between two calls of this, more than
  // 16 MiB on standard output is a flood.
  void BeginExchange();
  // The time that this exchange has lasted. It leaves out any while for which this process was
  // stopped, since the answer may have been ready all along.
  absl::Duration time_taken() const { return time_taken_; }

  // Never blocks: the bytes go out while an answer or the program's exit is awaited.
  void Send(absl::string_view bytes);
  // The next line that passes the test, whatever its line end, without the spaces around it.
  // DEADLINE_EXCEEDED if there is none by the time that time_taken() reaches `limit`, ABORTED if
  // the program has ended, and RESOURCE_EXHAUSTED after a flood.
  absl::StatusOr<std::string> AwaitLine(absl::Duration limit,
                                        absl::FunctionRef<bool(absl::string_view)> is_awaited);
  // Gives the program a second to exit by itself.
  void AwaitExit();

  void CloseInput() { supervisor_->ClosePipe(STDIN_FILENO); }
  void Signal(int signal) { supervisor_->Signal(signal); }
  ProgramLog& log() { return log_; }

  // The last line of output that was skipped in this exchange, or one that has yet to end.
  absl::string_view last_line() const;
  // The line of either stream that best explains a failure. It may be empty.
  absl::string_view LastWords() const;

 private:
  ChildProcess() = default;

  // The next line of output that isn't blank, if a whole one has been read.
  std::optional<std::string> TakeLine();
  // Waits for the program for at most that long, moves what bytes it can, and counts the time.
  void Transfer(absl::Duration longest_wait);
  // Appends what the pipe has to the text, and returns its size.
  size_t Read(int stream, std::string& text);

  ProgramLog log_;
  std::unique_ptr<Supervisor> supervisor_;
  std::string unsent_;
  std::string unread_;
  size_t searched_ = 0;  // So many bytes at the start of unread_ hold no line end.
  std::string ending_;   // Empty until the program has ended and its pipes have been read.

  // Of this exchange.
  std::string skipped_line_;
  std::string errors_;  // The end of its standard error.
  size_t output_bytes_ = 0;
  absl::Duration time_taken_;
  std::chrono::steady_clock::time_point counted_until_;
};

}  // namespace tictactoe::players
