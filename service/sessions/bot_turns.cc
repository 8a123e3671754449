#include "service/sessions/bot_turns.h"

#include "service/bot/bot.h"

namespace tictactoe::service {
namespace {

// Further games are left for a sweep to add again.
constexpr size_t kMaxGamesInQueue = 100'000;

}  // namespace

BotTurns::Queue BotTurns::QueueFor(const Rules& rules, const Bot& on_turn) {
  const bool is_quick = IsQuickSearch(rules, on_turn.level);
  if (rules.bots.size() == 2) return is_quick ? kQuickSelfPlay : kLongSelfPlay;
  return is_quick ? kQuickReply : kLongReply;
}

void BotTurns::Add(const std::string& game_id, Queue queue) {
  MutexLock lock(mutex_);
  if (const auto known = games_.find(game_id); known != games_.end()) {
    known->second = queue;
  } else if (queues_[queue].size() < kMaxGamesInQueue) {
    Push(game_id, queue);
  }
}

std::optional<BotTurns::Waiting> BotTurns::Take(Queue queue, const std::stop_token& stop) {
  MutexLock lock(mutex_);
  std::deque<Waiting>& waiting = queues_[queue];
  added_[queue].wait(mutex_, stop, [&] { return !waiting.empty(); });
  if (stop.stop_requested()) return std::nullopt;
  Waiting first = std::move(waiting.front());
  waiting.pop_front();
  // The taker has yet to read the game, so no Add until now calls for a further turn.
  games_[first.game_id].reset();
  return first;
}

void BotTurns::Finish(const std::string& game_id) {
  MutexLock lock(mutex_);
  if (const std::optional<Queue> next = games_.extract(game_id).mapped()) Push(game_id, *next);
}

size_t BotTurns::size() const {
  MutexLock lock(mutex_);
  return games_.size();
}

void BotTurns::Push(const std::string& game_id, Queue queue) {
  games_.try_emplace(game_id);
  queues_[queue].push_back({game_id});
  added_[queue].notify_one();
}

}  // namespace tictactoe::service
