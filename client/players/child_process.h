#pragma once

#include <poll.h>
#include <sys/types.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "absl/types/span.h"

namespace tictactoe::players {

// Splits a command at spaces, as a shell would with its quotes and backslashes, but expands
// nothing. Nothing if a quote is left open or there is no word.
std::optional<std::vector<std::string>> SplitCommand(absl::string_view command);

// A program that is spoken to in lines. It and whatever it starts are killed when this object goes,
// and when SIGINT, SIGTERM or SIGHUP ends this program. It alone is killed when the thread that
// started it ends in any other way. Ctrl-Z suspends it together with this program. Errors read on
// from its name: "exited with status 1".
class ChildProcess {
 public:
  // The program gets this one's environment without the variables that may hold the referee's
  // secrets: those that start with TICTACTOE_ or PG, except TICTACTOE_SERVER.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(std::vector<std::string> words);
  ChildProcess(const ChildProcess&) = delete;
  ~ChildProcess();

  // Starts time_taken() from zero, and forgets last_errors(). Between two calls of this, more than
  // 16 MiB of output is a flood.
  void BeginExchange();
  // The time that this exchange has lasted. It leaves out any while for which this program was
  // stopped, since the answer may have been ready all along. The limits below are on this time.
  absl::Duration time_taken() const { return time_taken_; }

  // A program that doesn't take the bytes in time can't answer them either, so only ReadLine fails.
  void Write(absl::string_view bytes, absl::Duration limit);
  // The next line that isn't blank, whatever its line end. DEADLINE_EXCEEDED if there is none in
  // time, or in the pipe after it, and ABORTED if the program has ended.
  absl::StatusOr<std::string> ReadLine(absl::Duration limit);

  // What has come of a line that has yet to end.
  absl::string_view unfinished_line() const { return unread_; }
  // The end of what it has written on standard error.
  absl::string_view last_errors() const { return errors_; }

 private:
  ChildProcess() = default;
  // Waits for one of the pipes, and counts the time. False if none is ready by the limit.
  bool Poll(absl::Span<pollfd> pipes, absl::Duration limit);
  // Takes what the pipes have. False once the program's output is closed.
  bool ReadFrom(absl::Span<const pollfd> pipes);
  absl::Status HowItEnded();

  pid_t pid_ = 0;
  int input_ = -1, output_ = -1, error_output_ = -1;
  std::string unread_;
  std::string errors_;
  size_t bytes_read_ = 0;
  absl::Duration time_taken_;
  std::chrono::steady_clock::time_point counted_until_;
};

}  // namespace tictactoe::players
