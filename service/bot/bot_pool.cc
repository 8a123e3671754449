#include "service/bot/bot_pool.h"

#include <chrono>

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

// A slice ends with the step that passes this.
constexpr std::chrono::milliseconds kSlice(50);

}  // namespace

void BotPool::Suggest(Turn turn, BotLevel level, uint64_t seed, std::stop_token caller_gone,
                      Callback<Suggestion> done) {
  Queue& queue = IsQuickSearch(turn.rules, level) ? quick_ : long_;
  Budget::Loan place = queue.places.Borrow();
  if (!place) {
    return done(Refusal(reason::kOverloaded, queue.places.limit(),
                        " searches are waiting; try again later"));
  }
  Add(queue, [this, turn = std::move(turn), level, seed, caller_gone, done = std::move(done),
              place = std::move(place)]() mutable {
    place = {};
    absl::StatusOr<Suggestion> result;
    const absl::Status ran = Run(caller_gone, [&](const std::stop_token& stop) {
      LowerThreadPriority();
      result = SuggestMove(turn, level, seed, stop);
    });
    done(ran.ok() ? result : ran);
  });
}

void BotPool::RunReview(Review review, CallPriority priority, std::stop_token caller_gone,
                        Callback<std::vector<ReviewedMove>> done) {
  Budget::Loan place = reviews_.places.Borrow(1, priority);
  if (!place)
    return done(Refusal(reason::kOverloaded, "too many reviews are under way; try again later"));
  AddSlice({std::move(review), std::move(place), std::move(caller_gone), std::move(done)});
}

void BotPool::Close() {
  closed_.request_stop();
  for (Queue* queue : {&quick_, &long_, &reviews_}) queue->threads.RunWaiting();
}

void BotPool::Add(Queue& queue, ThreadPool::Task task) {
  queue.threads.Add(std::move(task));
  if (closed_.stop_requested()) queue.threads.RunWaiting();
}

void BotPool::AddSlice(ReviewUnderWay job) {
  Add(reviews_, [this, job = std::move(job)]() mutable {
    const auto end = std::chrono::steady_clock::now() + kSlice;
    const absl::Status ran = Run(job.caller_gone, [&](const std::stop_token& stop) {
      // Where there are too few cores for both, a bot's move or a hint goes first.
      LowerThreadPriority(ThreadPriority::kLowest);
      do {
        job.review.Step(stop);
      } while (!job.review.done() && !stop.stop_requested() &&
               std::chrono::steady_clock::now() < end);
    });
    if (ran.ok() && !job.review.done()) return AddSlice(std::move(job));
    job.place = {};
    if (!ran.ok()) return job.done(ran);
    job.done(job.review.Moves());
  });
}

absl::Status BotPool::Run(const std::stop_token& caller_gone,
                          absl::FunctionRef<void(const std::stop_token&)> search) const {
  std::stop_source either;
  const auto stop = [&] { either.request_stop(); };
  const std::stop_callback if_gone(caller_gone, stop), if_closed(closed_.get_token(), stop);
  if (!either.stop_requested()) search(either.get_token());
  if (!either.stop_requested()) return absl::OkStatus();
  return closed_.stop_requested() ? ShuttingDown() : absl::CancelledError();
}

}  // namespace tictactoe::service
