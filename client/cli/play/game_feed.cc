#include "client/cli/play/game_feed.h"

#include <utility>

#include "client/cli/requests.h"

namespace tictactoe::cli {

GameFeed::GameFeed(const Client& client, const std::string& game_id) {
  auto request = RequestFor<v1::WatchGameRequest>(game_id);
  watcher_ = std::jthread([this, client, request](const std::stop_token& stop) {
    const auto push = [this](const v1::WatchGameResponse& update) {
      Push(update);
      return true;
    };
    if (const absl::Status end = client.WatchGame(request, push, stop); !end.ok()) Push(end);
  });
}

bool GameFeed::Wait(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  return pushed_.wait_for(lock, timeout, [this] { return !updates_.empty(); });
}

absl::StatusOr<v1::WatchGameResponse> GameFeed::Take() {
  std::unique_lock lock(mutex_);
  pushed_.wait(lock, [this] { return !updates_.empty(); });
  absl::StatusOr<v1::WatchGameResponse> update = std::move(updates_.front());
  updates_.pop_front();
  return update;
}

void GameFeed::Push(absl::StatusOr<v1::WatchGameResponse> update) {
  const std::lock_guard lock(mutex_);
  updates_.push_back(std::move(update));
  pushed_.notify_one();
}

}  // namespace tictactoe::cli
