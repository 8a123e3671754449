#include "service/queries/queries.h"

#include <algorithm>

#include "service/base/refusal.h"

namespace tictactoe::service {

using Stopwatch = std::chrono::steady_clock;

constexpr std::chrono::seconds kMaxWaitOfNewQuery{5};

Queries::~Queries() {
  // A task may add another to any pool, so all are stopped before the first is destroyed.
  feed_poller_ = {};
  for (auto& pools : pools_) std::ranges::for_each(pools, &ThreadPool::Stop);
}

template <typename Result>
void Queries::Run(Work work, QueryCaller caller,
                  absl::AnyInvocable<absl::StatusOr<std::optional<Result>>()> step,
                  Callback<Result> done) {
  ThreadPool& pool = pools_[static_cast<int>(work)][static_cast<int>(caller.priority)];
  pool.Add([this, work, caller, step = std::move(step), done = std::move(done),
            queued = Stopwatch::now()]() mutable {
    if (caller.stop.stop_requested()) return done(absl::CancelledError());
    if (closed_) return done(ShuttingDown());
    if (work == Work::kNewQuery && Stopwatch::now() - queued > kMaxWaitOfNewQuery)
      return done(Refusal(reason::kOverloaded, "too many queries are waiting; try again later"));
    absl::StatusOr<std::optional<Result>> result = step();
    if (absl::IsDataLoss(result.status()))
      return done(Refusal(reason::kStoreUnavailable, "an index that this call needs is damaged"));
    if (!result.ok()) return done(result.status());
    if (result->has_value()) return done(**std::move(result));
    Run(Work::kLong, caller, std::move(step), std::move(done));
  });
}

void Queries::List(ListQuery query, QueryCaller caller, Callback<GamePage> done) {
  Run<GamePage>(
      Work::kNewQuery, caller, [this, query] { return ReadGamePage(sessions_, query); },
      std::move(done));
}

void Queries::CountStandings(StandingsQuery query, QueryCaller caller,
                             Callback<std::vector<Standing>> done) {
  auto step =
      [this, priority = caller.priority, count = StandingsCount(std::move(query)),
       loan = Budget::Loan()]() mutable -> absl::StatusOr<std::optional<std::vector<Standing>>> {
    loan = {};
    loan = players_being_counted_.Borrow(count.players() + 2 * StandingsCount::kGamesInSlice,
                                         priority);
    if (!loan) return Refusal(reason::kOverloaded, "too many players are being counted");
    return count.AddSlice(sessions_);
  };
  Run<std::vector<Standing>>(Work::kNewQuery, caller, std::move(step), std::move(done));
}

void Queries::AwaitFeedPage(const FeedWait& wait, Callback<FeedPage> done) {
  auto answer_or_wait = [this, wait = wait,
                         done = std::move(done)](absl::StatusOr<FeedPage> page) mutable {
    if (!page.ok() || !page->games.empty() || Stopwatch::now() >= wait.answer_by)
      return done(std::move(page));
    wait.request.ContinueAfter(*page);
    if (page->more) return AwaitFeedPage(wait, std::move(done));
    MutexLock lock(mutex_);
    waiting_feeds_.emplace_back(wait, std::move(done));
  };
  Run<FeedPage>(
      wait.request.catching_up ? Work::kLong : Work::kFeedUpdate, wait.caller,
      [this, request = wait.request] { return ReadFeedPage(sessions_, request); },
      std::move(answer_or_wait));
}

void Queries::PollFeeds() {
  MutexLock lock(mutex_);
  auto feeds = std::exchange(waiting_feeds_, {});
  if (feeds.empty()) return;
  const absl::StatusOr<FeedSlice> end = [this] {
    MutexUnlock unlock(mutex_);
    return Await<FeedSlice>(sessions_.store, &Store::SearchFeed, FeedQuery{kEndOfFeed});
  }();
  const Stopwatch::time_point now = Stopwatch::now();
  for (auto& [wait, done] : feeds) {
    const bool has_news = end.ok() && end->reached != wait.request.cursor;
    if (has_news || now >= wait.answer_by || wait.caller.stop.stop_requested()) {
      AwaitFeedPage(wait, std::move(done));
    } else {
      waiting_feeds_.emplace_back(std::move(wait), std::move(done));
    }
  }
}

}  // namespace tictactoe::service
