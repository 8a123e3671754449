#pragma once

#include "absl/functional/function_ref.h"
#include "service/base/budget.h"
#include "service/base/callback.h"
#include "service/base/thread_pool.h"
#include "service/bot/bot.h"
#include "service/bot/review.h"

namespace tictactoe::service {

// Runs hints and reviews on low-priority threads, so that they never delay a move. Quick hints,
// long hints and reviews each have threads and a queue of their own. A search ends with CANCELLED
// soon after its `caller_gone` is requested. Thread-safe.
class BotPool {
 public:
  explicit BotPool(int threads_for_each_queue)
      : quick_(threads_for_each_queue),
        long_(threads_for_each_queue),
        reviews_(threads_for_each_queue) {}

  // As SuggestMove. OVERLOADED at once if too many searches are waiting.
  void Suggest(Turn turn, BotLevel level, uint64_t seed, std::stop_token caller_gone,
               Callback<Suggestion> done);
  // Reviews take turns in slices, so a short one doesn't wait for all of a long one. OVERLOADED at
  // once if too many are under way.
  void RunReview(Review review, CallPriority priority, std::stop_token caller_gone,
                 Callback<std::vector<ReviewedMove>> done);
  // Answers every search with SHUTTING_DOWN from now on. Only one that is running waits for its
  // thread, which a busy machine may leave without the processor for seconds.
  void Close();

 private:
  struct Queue {
    explicit Queue(int thread_count) : threads(thread_count) {}

    Budget places{64};
    ThreadPool threads;
  };

  struct ReviewUnderWay {
    Review review;
    Budget::Loan place;
    std::stop_token caller_gone;
    Callback<std::vector<ReviewedMove>> done;
  };

  void Add(Queue& queue, ThreadPool::Task task);
  void AddSlice(ReviewUnderWay job);
  // Gives `search` a token that is requested once the caller has gone or the pool is closed. If it
  // has been, what the search found is of no use, and the error says why.
  absl::Status Run(const std::stop_token& caller_gone,
                   absl::FunctionRef<void(const std::stop_token&)> search) const;

  std::stop_source closed_;
  Queue quick_;
  Queue long_;
  Queue reviews_;
};

}  // namespace tictactoe::service
