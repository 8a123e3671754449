#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

#include "tictactoe/client.h"

namespace tictactoe::cli {

// Watches a game from its first move on another thread, for a caller with other things to wait for.
class GameFeed {
 public:
  GameFeed(const Client& client, const std::string& game_id);

  // Whether Take has something, waiting this long for it at most.
  bool Wait(std::chrono::milliseconds timeout);

  // Waits for the next update, or the error that ended the watch. Nothing follows an error or a
  // final status.
  absl::StatusOr<v1::WatchGameResponse> Take();

 private:
  void Push(absl::StatusOr<v1::WatchGameResponse> update);

  std::mutex mutex_;
  std::condition_variable pushed_;
  std::deque<absl::StatusOr<v1::WatchGameResponse>> updates_;  // Guarded by mutex_.
  std::jthread watcher_;  // Last, so that it stops before the rest goes.
};

}  // namespace tictactoe::cli
