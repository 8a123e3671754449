#include "service/bot/bot_pool.h"

#include "service/base/refusal.h"

namespace tictactoe::service {

void BotPool::Suggest(Turn turn, BotLevel level, uint64_t seed, std::stop_token stop,
                      Callback<Cell> done) {
  Budget::Loan place = waiting_.Borrow();
  if (!place) {
    return done(
        Refusal(reason::kOverloaded, waiting_.limit(), " searches are waiting; try again later"));
  }
  threads_.Add([this, turn = std::move(turn), level, seed, stop, done = std::move(done),
                place = std::move(place)]() mutable {
    place = {};
    if (stop.stop_requested()) return done(absl::CancelledError());
    if (closed_) return done(ShuttingDown());
    LowerThreadPriority();
    if (const std::optional<Cell> cell = SuggestMove(turn, level, seed)) return done(*cell);
    done(Refusal(reason::kForbiddenMove, "renju forbids every free cell to player 1"));
  });
}

}  // namespace tictactoe::service
