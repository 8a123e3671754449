#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace tictactoe::match {

// Splits a command at spaces, as a shell would with its quotes and backslashes, but expands
// nothing. Nothing if a quote is left open or there is no word.
std::optional<std::vector<std::string>> SplitCommand(absl::string_view command);

// A program that is spoken to in lines. It and whatever it starts are killed when this object goes,
// and when SIGINT, SIGTERM or SIGHUP ends this program. It alone is killed when the thread that
// started it ends in any other way. Errors read on from its name: "exited with status 1".
class ChildProcess {
 public:
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(std::vector<std::string> words);
  ChildProcess(const ChildProcess&) = delete;
  ~ChildProcess();

  // A program that doesn't take them in time can't answer them either, so only ReadLine fails.
  void Write(absl::string_view bytes, absl::Time deadline);
  // The next line that isn't blank, whatever its line end. DEADLINE_EXCEEDED if there is none in
  // time, or in the pipe after it, and ABORTED if the program has ended.
  absl::StatusOr<std::string> ReadLine(absl::Time deadline);

  // What has come of a line that has yet to end.
  absl::string_view unfinished_line() const { return unread_; }
  // The end of what it has written on standard error.
  absl::string_view last_errors() const { return errors_; }
  // Forgets those errors. Between two calls of this, more than 16 MiB of output is a flood.
  void BeginExchange() {
    errors_.clear();
    bytes_read_ = 0;
  }

 private:
  ChildProcess() = default;
  // False once its output is closed.
  bool ReadMore(absl::Time deadline);
  absl::Status HowItEnded();

  pid_t pid_ = 0;
  int input_ = -1, output_ = -1, error_output_ = -1;
  std::string unread_;
  std::string errors_;
  size_t bytes_read_ = 0;
};

}  // namespace tictactoe::match
