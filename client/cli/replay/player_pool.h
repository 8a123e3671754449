#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "client/cli/replay/script_player.h"

namespace tictactoe::cli {

using PlayTask = std::function<Replayed(PlayStream&)>;

// Plays many games at once, so that the server can commit their moves together. Each of its
// threads has a Play stream. For use by one thread.
class PlayerPool {
 public:
  explicit PlayerPool(const Client& client) : client_(client) {}

  std::future<Replayed> Submit(PlayTask play);

  // Once a game has found the server failed, games not yet begun end at once as CANCELLED.
  bool server_failed() const { return server_failed_; }

 private:
  using Task = std::packaged_task<Replayed(PlayStream&)>;

  Replayed Play(PlayStream& stream, const PlayTask& play);
  void Work(const std::stop_token& stop);

  const Client& client_;
  std::atomic<bool> server_failed_ = false;

  std::mutex mutex_;  // Guards tasks_.
  std::condition_variable_any changed_;
  std::deque<Task> tasks_;
  std::vector<std::jthread> threads_;  // Last, so that they stop before the rest goes.
};

}  // namespace tictactoe::cli
