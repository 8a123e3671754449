#include "service/copy_command.h"

#include <unistd.h>

#include <iostream>

#include "service/store/open_store.h"

namespace tictactoe::service {

absl::Status RunCopy(const CopyFlags& flags) {
  // A terminal gets one line that is rewritten, and a log gets a line for each tenth.
  const bool terminal = isatty(STDERR_FILENO) == 1;
  const int steps = terminal ? 1000 : 10;
  int64_t shown = -1;
  const auto show = [&](int64_t rows, int64_t all_rows) {
    const int64_t total = std::max(rows, all_rows), step = rows * steps / total;
    if (std::exchange(shown, step) == step) return;
    std::cerr << absl::StrCat(terminal ? "\r" : "", rows * 100 / total, "%: ", rows, " of ",
                              all_rows, " rows", terminal ? "" : "\n");
  };
  const absl::StatusOr<int64_t> games = CopyStore(flags.from, flags.to, show);
  if (terminal && shown >= 0) std::cerr << "\n";
  if (games.ok()) std::cout << "copied " << *games << (*games == 1 ? " game\n" : " games\n");
  return games.status();
}

}  // namespace tictactoe::service
