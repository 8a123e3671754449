#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.h"

namespace tictactoe::test {

struct Command {
  std::vector<std::string> arguments;    // The program first.
  std::vector<std::string> environment;  // NAME=value. No TICTACTOE_* or NO_COLOR is inherited.
  std::string input;
};

// A child process that works in a scratch folder of its own. It is killed when this object goes,
// or when the thread that started it ends.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();

  pid_t pid() const { return pid_; }
  void Signal(int signal);
  bool Running();
  // The exit status, or 128 plus the signal that ended it.
  int Wait();

  // What it has written so far.
  std::string output() const { return ReadFile(folder_.PathOf("stdout")); }
  std::string errors() const { return ReadFile(folder_.PathOf("stderr")); }

 private:
  void Reap(int options);

  ScratchFolder folder_;
  pid_t pid_ = 0;
  std::optional<int> exit_status_;
};

struct Finished {
  int exit_status = 0;
  std::string output;
  std::string errors;
};

Finished RunToEnd(const Command& command);

// Whether a signal has suspended the process, which need not be a child.
bool IsStopped(pid_t pid);

// The path of a program that was built beside the running one.
std::string BuiltProgram(const std::string& name);

}  // namespace tictactoe::test
