#include "service/bot/bot_pool.h"

#include "service/base/refusal.h"

namespace tictactoe::service {

void BotPool::Suggest(Turn turn, BotLevel level, uint64_t seed, std::stop_token stop,
                      Callback<Suggestion> done) {
  Queue& queue = IsQuickSearch(turn.rules, level) ? quick_ : long_;
  Budget::Loan place = queue.waiting.Borrow();
  if (!place) {
    return done(Refusal(reason::kOverloaded, queue.waiting.limit(),
                        " searches are waiting; try again later"));
  }
  queue.threads.Add([this, turn = std::move(turn), level, seed, stop, done = std::move(done),
                     place = std::move(place)]() mutable {
    place = {};
    LowerThreadPriority();
    done(Search(turn, level, seed, stop));
  });
}

absl::StatusOr<Suggestion> BotPool::Search(const Turn& turn, BotLevel level, uint64_t seed,
                                           const std::stop_token& caller_gone) const {
  std::stop_source either;
  const auto stop = [&] { either.request_stop(); };
  const std::stop_callback if_gone(caller_gone, stop), if_closed(closed_.get_token(), stop);
  absl::StatusOr<Suggestion> result = absl::CancelledError();
  if (!either.stop_requested()) result = SuggestMove(turn, level, seed, either.get_token());
  if (absl::IsCancelled(result.status()) && closed_.stop_requested()) return ShuttingDown();
  return result;
}

}  // namespace tictactoe::service
