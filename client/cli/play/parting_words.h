#pragma once

#include <string>

namespace tictactoe::cli {

// While one exists, a signal that ends the program, such as Ctrl-C's, first puts the terminal back
// as it was and writes these words. There may be only one at a time.
class PartingWords {
 public:
  PartingWords(const std::string& words, int descriptor);
  PartingWords(const PartingWords&) = delete;
  ~PartingWords();
};

}  // namespace tictactoe::cli
