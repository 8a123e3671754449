#pragma once

#include <string>
#include <vector>

#include "tests/support/process.h"

namespace tictactoe::test {

// A program on a real pseudo-terminal of 80 columns, without colour, as a person sees it.
class PseudoTerminal {
 public:
  explicit PseudoTerminal(const Command& command);
  PseudoTerminal(const PseudoTerminal&) = delete;
  ~PseudoTerminal();

  void Type(const std::string& keys);
  // Waits until the screen ends with the text. False if the program ends first.
  [[nodiscard]] bool Shows(const std::string& ending);
  // Waits for the program to end. Gives the screen, with a last line for any exit status but 0.
  std::string Finish();
  // Whether the terminal echoes whole lines, as a shell would find it.
  bool InLineMode() const;

 private:
  bool ReadMore();
  // All that has been printed, after cursor movements and erasures, without trailing spaces.
  std::string Screen() const;

  int terminal_ = -1;
  pid_t pid_ = 0;
  std::string printed_;
};

}  // namespace tictactoe::test
