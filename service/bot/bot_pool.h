#pragma once

#include "service/base/budget.h"
#include "service/base/callback.h"
#include "service/base/thread_pool.h"
#include "service/bot/bot.h"

namespace tictactoe::service {

// Runs the searches for hints on low-priority threads, so that they never delay a move. Quick
// searches have threads and a queue of their own. Thread-safe.
class BotPool {
 public:
  explicit BotPool(int threads_for_each_queue)
      : quick_(threads_for_each_queue), long_(threads_for_each_queue) {}

  // As SuggestMove. OVERLOADED at once if too many searches are waiting.
  void Suggest(Turn turn, BotLevel level, uint64_t seed, std::stop_token stop,
               Callback<Suggestion> done);
  // Answers with SHUTTING_DOWN each search that is running, or that a thread reaches from now on.
  void Close() { closed_.request_stop(); }

 private:
  struct Queue {
    explicit Queue(int thread_count) : threads(thread_count) {}

    Budget waiting{64};
    ThreadPool threads;
  };

  absl::StatusOr<Suggestion> Search(const Turn& turn, BotLevel level, uint64_t seed,
                                    const std::stop_token& caller_gone) const;

  std::stop_source closed_;
  Queue quick_;
  Queue long_;
};

}  // namespace tictactoe::service
