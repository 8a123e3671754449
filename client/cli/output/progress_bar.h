#pragma once

#include <string>

namespace tictactoe::cli {

// A bar on standard error, where that is a terminal. Erase it before printing anything else.
class ProgressBar {
 public:
  ProgressBar();

  // `share` is 0 to 1.
  void Draw(double share, const std::string& text);
  void Erase();

 private:
  const bool may_draw_;
  bool drawn_ = false;
};

}  // namespace tictactoe::cli
