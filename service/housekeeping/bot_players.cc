#include "service/housekeeping/bot_players.h"

#include <random>

#include "service/base/thread_pool.h"
#include "service/bot/bot.h"

namespace tictactoe::service {
namespace {

// These spend most of their time waiting for the store, however many cores there are.
constexpr int kThreadsForQuickSearches = 4;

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

BotPlayers::BotPlayers(SessionTable& sessions, int threads_for_long_searches, Metrics* metrics)
    : sessions_(sessions), metrics_(metrics) {
  for (const auto& [queue, threads] : {std::pair(BotTurns::kQuickReply, kThreadsForQuickSearches),
                                       {BotTurns::kQuickSelfPlay, kThreadsForQuickSearches},
                                       {BotTurns::kLongReply, threads_for_long_searches},
                                       {BotTurns::kLongSelfPlay, threads_for_long_searches}}) {
    for (int i = 0; i < threads; ++i)
      threads_.emplace_back(std::bind_front(&BotPlayers::Serve, this, queue));
  }
}

void BotPlayers::Stop() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void BotPlayers::Serve(BotTurns::Queue queue, const std::stop_token& stop) {
  LowerThreadPriority();
  while (const std::optional<BotTurns::Waiting> waiting = sessions_.bot_turns.Take(queue, stop)) {
    if (metrics_) metrics_->CountBotTurn(std::chrono::steady_clock::now() - waiting->since);
    PlayTurn(waiting->game_id, queue);
    sessions_.bot_turns.Finish(waiting->game_id);
  }
}

void BotPlayers::PlayTurn(const std::string& game_id, BotTurns::Queue queue) {
  Pending<std::optional<BotTurn>> read;
  sessions_.Submit({game_id}, NewRead(FindBotTurn, read.callback()));
  const std::optional<BotTurn> found = read.Wait().value_or(std::nullopt);
  if (!found) return;

  const Bot& bot = found->bot;
  // The game may have moved on to its other bot since it was queued.
  if (const auto right = BotTurns::QueueFor(found->turn.rules, bot); right != queue)
    return sessions_.bot_turns.Add(game_id, right);
  const uint64_t seed = bot.seed ? *bot.seed : std::random_device()();
  const std::optional<Cell> cell = SuggestMove(found->turn, bot.level, seed);
  const auto play = [cell, player = bot.player, key = found->key,
                     length = found->length](GameTransaction& transaction) {
    Game& game = transaction.game;
    if (transaction.key != key || game.length() != length) return false;
    if (!cell) return game.End({EndReason::kResignation, player}, transaction.now).ok();
    return game.Play({*cell, player}, length + 1, transaction.now).ok();
  };
  // No clock is running, so the move can give way to people's.
  sessions_.Submit({game_id},
                   NewRequest<bool>(Request::Kind::kMove, Priority::kSlowMove, play, [](auto) {}));
}

}  // namespace tictactoe::service
