#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "service/base/mutex.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// The games in which this server is to move for a bot. Sessions add them, and the threads of
// BotPlayers take them in order of arrival. A game that is lost from here, as in a crash, is added
// again by a sweep. Thread-safe.
class BotTurns {
 public:
  // Each queue has threads of its own. So a reply to a person never waits for games of two bots,
  // nor a quick search for a long one.
  enum Queue { kQuickReply, kLongReply, kQuickSelfPlay, kLongSelfPlay, kQueueCount };

  static Queue QueueFor(const Rules& rules, const Bot& on_turn);
  static bool IsQuick(Queue queue) { return queue == kQuickReply || queue == kQuickSelfPlay; }

  struct Waiting {
    std::string game_id;
    std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
  };

  // A game is in one queue at a time. If it has been taken, it joins the queue when that is over.
  void Add(const std::string& game_id, Queue queue);
  // Waits for a game, for which Finish must be called. Returns nothing once `stop` is requested.
  std::optional<Waiting> Take(Queue queue, const std::stop_token& stop);
  void Finish(const std::string& game_id);

  // How many games are waiting, or have been taken.
  size_t size() const;

 private:
  void Push(const std::string& game_id, Queue queue) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  mutable Mutex mutex_;
  std::array<std::deque<Waiting>, kQueueCount> queues_ ABSL_GUARDED_BY(mutex_);
  std::array<Condition, kQueueCount> added_;
  // Each game that is waiting or has been taken, with the queue that it is to join next, if any.
  absl::flat_hash_map<std::string, std::optional<Queue>> games_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tictactoe::service
