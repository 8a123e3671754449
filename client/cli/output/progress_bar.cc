#include "client/cli/output/progress_bar.h"

#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "absl/strings/str_format.h"
#include "client/cli/output/terminal.h"

namespace tictactoe::cli {
namespace {

// A program reading a pipe would write over the bar.
bool MayDraw() {
  struct stat output = {};
  const bool piped = fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode);
  return !piped && Terminal::Of(STDERR_FILENO).interactive;
}

}  // namespace

ProgressBar::ProgressBar() : may_draw_(MayDraw()) {}

void ProgressBar::Draw(double share, const std::string& text) {
  if (!may_draw_) return;
  constexpr int kBarWidth = 20;
  const std::string filled(static_cast<size_t>(share * kBarWidth), '#');
  std::cerr << absl::StrFormat("[%-*s] %3.0f%% %s", kBarWidth, filled, share * 100, text);
  drawn_ = true;
}

void ProgressBar::Erase() {
  if (drawn_) std::cerr << "\r\x1b[K";
  drawn_ = false;
}

}  // namespace tictactoe::cli
