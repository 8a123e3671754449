#include "client/cli/replay/player_pool.h"

#include <utility>

#include "client/cli/context.h"

namespace tictactoe::cli {

// The threads mostly wait for commits, so their number has nothing to do with the CPUs.
constexpr size_t kMaxThreads = 32;

std::future<Replayed> PlayerPool::Submit(PlayTask play) {
  Task task([this, game = std::move(play)](PlayStream& stream) { return Play(stream, game); });
  std::future<Replayed> result = task.get_future();
  {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
  }
  changed_.notify_one();
  if (threads_.size() < kMaxThreads)
    threads_.emplace_back(std::bind_front(&PlayerPool::Work, this));
  return result;
}

Replayed PlayerPool::Play(PlayStream& stream, const PlayTask& play) {
  if (server_failed_) return {.stop = Stop{absl::CancelledError("the server has failed")}};
  Replayed replayed = play(stream);
  if (replayed.stop && ExitFor(replayed.stop->error) == Exit::kServerFailed) server_failed_ = true;
  return replayed;
}

void PlayerPool::Work(const std::stop_token& stop) {
  PlayStream stream = client_.Play();
  while (true) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop, [&] { return !tasks_.empty(); })) return;
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task(stream);
  }
}

}  // namespace tictactoe::cli
