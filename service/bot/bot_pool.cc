#include "service/bot/bot_pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr size_t kMaxWaitingSearches = 64;
constexpr int kNiceness = 10;

}  // namespace

BotPool::BotPool(int threads) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { Work(); });
}

void BotPool::Close() {
  std::deque<Search> dropped;
  {
    MutexLock lock(mutex_);
    closed_ = true;
    dropped.swap(waiting_);
  }
  changed_.notify_all();
  for (Search& search : dropped) search.done(ShuttingDown());
}

void BotPool::Run(Search search) {
  if (const absl::Status refusal = Enqueue(search); !refusal.ok()) search.done(refusal);
}

absl::Status BotPool::Enqueue(Search& search) {
  MutexLock lock(mutex_);
  if (closed_) return ShuttingDown();
  if (waiting_.size() >= kMaxWaitingSearches) {
    return Refusal(reason::kOverloaded, waiting_.size(), " searches are waiting; try again later");
  }
  waiting_.push_back(std::move(search));
  changed_.notify_one();
  return absl::OkStatus();
}

std::optional<BotPool::Search> BotPool::Dequeue() {
  MutexLock lock(mutex_);
  while (waiting_.empty() && !closed_) changed_.wait(mutex_);
  if (closed_) return std::nullopt;
  Search next = std::move(waiting_.front());
  waiting_.pop_front();
  return next;
}

void BotPool::Work() {
  setpriority(PRIO_PROCESS, gettid(), kNiceness);  // On Linux this sets one thread's.
  while (std::optional<Search> search = Dequeue()) {
    if (std::chrono::system_clock::now() > search->deadline) {
      search->done(Refusal(reason::kOverloaded, "the search waited past the call's deadline"));
    } else if (const auto cell = SuggestMove(search->turn, search->level, search->seed)) {
      search->done(*cell);
    } else {
      search->done(Refusal(reason::kForbiddenMove, "renju forbids every free cell to player 1"));
    }
  }
}

}  // namespace tictactoe::service
