#include "service/housekeeping/bot_players.h"

#include <deque>
#include <random>

#include "service/base/thread_pool.h"
#include "service/bot/bot.h"

namespace tictactoe::service {
namespace {

// For each thread. More would make the commits that people's moves share with them too long.
constexpr size_t kMaxMovesInFlight = 24;

struct BotTurn {
  Bot bot;
  Turn turn;
  // Together these name the position.
  GameKey key;
  int length;
};

std::optional<BotTurn> FindBotTurn(const GameTransaction& transaction) {
  const Game& game = transaction.game;
  const Bot* bot = game.bot_on_turn();
  if (bot == nullptr) return std::nullopt;
  return BotTurn{*bot, game.position().TurnOf(bot->player), transaction.key, game.length()};
}

}  // namespace

BotPlayers::BotPlayers(SessionTable& sessions, int threads_for_each_queue, Metrics* metrics)
    : sessions_(sessions), metrics_(metrics) {
  for (int i = 0; i < threads_for_each_queue * BotTurns::kQueueCount; ++i) {
    const auto queue = static_cast<BotTurns::Queue>(i % BotTurns::kQueueCount);
    threads_.emplace_back(std::bind_front(&BotPlayers::Serve, this, queue));
  }
}

void BotPlayers::Stop() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void BotPlayers::Serve(BotTurns::Queue queue, const std::stop_token& stop) {
  LowerThreadPriority();
  std::deque<Pending<bool>> moves;
  while (const std::optional<BotTurns::Waiting> waiting = sessions_.bot_turns.Take(queue, stop)) {
    if (metrics_) metrics_->CountBotTurn(std::chrono::steady_clock::now() - waiting->since);
    PlayTurn(waiting->game_id, queue, stop, moves.emplace_back().callback());
    sessions_.bot_turns.Finish(waiting->game_id);
    if (moves.size() < kMaxMovesInFlight) continue;
    moves.front().Wait().IgnoreError();
    moves.pop_front();
  }
}

void BotPlayers::PlayTurn(const std::string& game_id, BotTurns::Queue queue,
                          const std::stop_token& stop, Callback<bool> done) {
  Pending<std::optional<BotTurn>> read;
  std::unique_ptr<Request> request = NewRead(FindBotTurn, read.callback());
  // A quick search that turns out to be wasted costs less than asking the store first.
  request->accepts_old_copy = BotTurns::IsQuick(queue);
  sessions_.Submit({game_id}, std::move(request));
  const std::optional<BotTurn> found = read.Wait().value_or(std::nullopt);
  if (!found) return done(false);

  const Bot& bot = found->bot;
  // The game may have moved on to its other bot since it was queued.
  if (const auto right = BotTurns::QueueFor(found->turn.rules, bot); right != queue) {
    sessions_.bot_turns.Add(game_id, right);
    return done(false);
  }
  const uint64_t seed = bot.seed ? *bot.seed : std::random_device()();
  const absl::StatusOr<Cell> chosen = ChooseMove(found->turn, bot.level, seed, stop);
  if (absl::IsCancelled(chosen.status())) return done(false);
  const auto play = [chosen, player = bot.player, key = found->key,
                     length = found->length](GameTransaction& transaction) {
    Game& game = transaction.game;
    if (transaction.key != key || game.length() != length) return false;
    if (!chosen.ok()) return game.End({EndReason::kResignation, player}, transaction.now).ok();
    return game.Play({*chosen, player}, length + 1, transaction.now).ok();
  };
  // No clock is running, so the move can give way to people's.
  sessions_.Submit({game_id},
                   NewRequest(Request::Kind::kMove, Priority::kSlowMove, play, std::move(done)));
}

}  // namespace tictactoe::service
