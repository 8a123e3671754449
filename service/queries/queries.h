#pragma once

#include "service/base/budget.h"
#include "service/base/thread_pool.h"
#include "service/queries/pages.h"
#include "service/queries/standings.h"

namespace tictactoe::service {

// Who wants a query's answer. Once `stop` is requested, the answer is soon CANCELLED.
struct QueryCaller {
  CallPriority priority = CallPriority::kNormal;
  std::stop_token stop;
};

// A caller's wait for its next page of the feed.
struct FeedWait {
  FeedRequest request;
  QueryCaller caller;
  std::chrono::steady_clock::time_point answer_by;  // From then on, an empty page will do.
};

// Runs the queries about many games on threads that may block. Thread-safe.
class Queries {
 public:
  explicit Queries(SessionTable& sessions) : sessions_(sessions) {}
  // Any query that has not been answered is dropped.
  ~Queries();

  void List(ListQuery query, QueryCaller caller, Callback<GamePage> done);
  void CountStandings(StandingsQuery query, QueryCaller caller,
                      Callback<std::vector<Standing>> done);
  void AwaitFeedPage(const FeedWait& wait, Callback<FeedPage> done);

  // From now on, each query that a thread reaches is answered with SHUTTING_DOWN.
  void Close() { closed_ = true; }

 private:
  // Long work is the later slices of a count, and a feed that is catching up.
  enum class Work { kNewQuery, kFeedUpdate, kLong };

  // Runs `step` on a pool, and then again as long work for as long as it gives no result.
  template <typename Result>
  void Run(Work work, QueryCaller caller,
           absl::AnyInvocable<absl::StatusOr<std::optional<Result>>()> step, Callback<Result> done);
  // Asks once, for all the feeds that are waiting at the end, whether the end has moved. So neither
  // a commit nor a move does anything for a feed.
  void PollFeeds();

  SessionTable& sessions_;
  std::atomic<bool> closed_ = false;
  Budget players_being_counted_{4'000'000};
  Mutex mutex_;
  std::vector<std::pair<FeedWait, Callback<FeedPage>>> waiting_feeds_ ABSL_GUARDED_BY(mutex_);
  // By Work and by CallPriority, so that none waits for another. Their sizes bound how much of the
  // store's queue, and how much memory, queries can take.
  ThreadPool pools_[3][2] = {{ThreadPool(6), ThreadPool(2)},
                             {ThreadPool(6), ThreadPool(2)},
                             {ThreadPool(2), ThreadPool(1)}};
  std::jthread feed_poller_ = RunEvery(std::chrono::milliseconds(25), [this] { PollFeeds(); });
};

}  // namespace tictactoe::service
