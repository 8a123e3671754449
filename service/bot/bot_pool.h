#pragma once

#include "service/base/budget.h"
#include "service/base/callback.h"
#include "service/base/thread_pool.h"
#include "service/bot/bot.h"

namespace tictactoe::service {

// Runs the searches for hints on low-priority threads, so that they never delay a move.
// Thread-safe.
class BotPool {
 public:
  explicit BotPool(int threads) : threads_(threads) {}

  // As SuggestMove. OVERLOADED at once if too many searches are waiting, and CANCELLED if `stop` is
  // requested before this one starts.
  void Suggest(Turn turn, BotLevel level, uint64_t seed, std::stop_token stop, Callback<Cell> done);
  // From now on, each search that a thread reaches is answered with SHUTTING_DOWN.
  void Close() { closed_ = true; }

 private:
  std::atomic<bool> closed_ = false;
  Budget waiting_{64};
  ThreadPool threads_;
};

}  // namespace tictactoe::service
