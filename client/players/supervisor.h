#pragma once

// Each program runs under a supervisor: a small fork of this process, which is the program's parent
// and adopts its orphans. So it can kill all that the program started, even a daemon. It does so
// when the program exits, and when this process lets go of it or dies, even by `kill -9`.

#include <sys/types.h>

#include <array>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/players/command.h"

namespace tictactoe::players {

// Ctrl-Z suspends the program together with this process, and resuming leaves it as it was before.
class Supervisor {
 public:
  // The program gets this process's environment without the variables that may hold the referee's
  // secrets: those that start with TICTACTOE_ or PG, except TICTACTOE_SERVER. Errors are
  // CantStart's.
  static absl::StatusOr<std::unique_ptr<Supervisor>> Start(Command command);
  Supervisor(const Supervisor&) = delete;
  // Kills the program and all that it started, and waits until they are dead.
  ~Supervisor();

  // This process's end of the program's STDIN_FILENO, STDOUT_FILENO or STDERR_FILENO, or -1 once it
  // is closed. Writing never blocks.
  int pipe(int stream) const { return pipes_[stream]; }
  void ClosePipe(int stream);

  // Sends a signal to the program's process group. A SIGCONT is repeated until the next SIGSTOP.
  void Signal(int signal) const;

  // A descriptor that becomes readable when the program has ended.
  int end_event() const { return socket_; }
  // Such as "exited with status 1". Call it once, when end_event() is readable.
  std::string ReadEnding() const;

 private:
  Supervisor() = default;

  pid_t pid_ = -1;
  std::array<int, 3> pipes_ = {-1, -1, -1};
  // Carries ints. The supervisor reads signals to pass on. It writes an errno or 0 once it has
  // tried to start the program, and later the program's wait status.
  int socket_ = -1;
};

}  // namespace tictactoe::players
