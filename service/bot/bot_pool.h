#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <thread>
#include <vector>

#include "service/base/callback.h"
#include "service/base/mutex.h"
#include "service/bot/bot.h"

namespace tictactoe::service {

// Runs the bot's searches on low-priority threads of its own, so that they never delay a move.
// Thread-safe.
class BotPool {
 public:
  struct Search {
    Turn turn;
    BotLevel level;
    uint64_t seed;
    // A search that hasn't started by then is dropped, since its caller has gone.
    std::chrono::system_clock::time_point deadline;
    Callback<Cell> done;
  };

  explicit BotPool(int threads);
  ~BotPool() { Close(); }

  // OVERLOADED at once if too much is waiting.
  void Run(Search search);

  // Refuses the waiting searches, and any later ones, with SHUTTING_DOWN.
  void Close();

 private:
  // Takes the search, unless it refuses.
  absl::Status Enqueue(Search& search);
  std::optional<Search> Dequeue();
  void Work();

  Mutex mutex_;
  Condition changed_;
  std::deque<Search> waiting_ ABSL_GUARDED_BY(mutex_);
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::jthread> threads_;
};

}  // namespace tictactoe::service
