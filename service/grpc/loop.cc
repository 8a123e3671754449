#include "service/grpc/loop.h"

namespace tictactoe::service {
namespace {

thread_local const Loop* current_loop = nullptr;

// The tasks that a loop posts to itself wait until its queue is empty, or for this many events.
// Taking several calls through one step together keeps that step's code in the processor's cache,
// and lets a caller find several replies each time that it wakes.
constexpr int kEventsBetweenTasks = 16;
// The same for tasks of low priority, whose turn is limited in time.
constexpr int kEventsBetweenTurns = 256;
constexpr std::chrono::microseconds kTurnTime{500};

}  // namespace

Loop::Loop(std::unique_ptr<grpc::ServerCompletionQueue> queue)
    : queue_(std::move(queue)), thread_(&Loop::Run, this) {}

Loop::~Loop() {
  Post([this] { stopping_ = true; });
  thread_.join();
}

void Loop::Post(absl::AnyInvocable<void()> task, CallPriority priority) {
  MutexLock lock(mutex_);
  (priority == CallPriority::kLow ? low_priority_tasks_ : tasks_).push_back(std::move(task));
  // The loop looks for tasks before it waits, so its own thread has nobody to wake. The alarm is
  // set under the lock, or the loop could run the task and close the queue first.
  if (current_loop != this && !std::exchange(waking_, true)) {
    wake_up_.Set(queue_.get(), gpr_inf_past(GPR_CLOCK_MONOTONIC), this);
  }
}

void Loop::TellStreams(void (Stream::*news)()) {
  Post([this, news] {
    for (Stream* stream : streams_) (stream->*news)();
  });
}

void Loop::Run() {
  current_loop = this;
  bool tasks_left = false;
  for (int events = 1;; ++events) {
    void* tag = nullptr;
    bool ok = false;
    const auto result = queue_->AsyncNext(
        &tag, &ok,
        tasks_left ? gpr_inf_past(GPR_CLOCK_MONOTONIC) : gpr_inf_future(GPR_CLOCK_MONOTONIC));
    if (result == grpc::CompletionQueue::SHUTDOWN) return;
    const bool idle = result == grpc::CompletionQueue::TIMEOUT;
    const bool woken = !idle && tag == this;
    if (!idle && !woken) static_cast<CompletionTag*>(tag)->Complete(ok);
    std::chrono::steady_clock::time_point turn_end;
    if (idle || events == kEventsBetweenTurns) {
      events = 0;
      turn_end = std::chrono::steady_clock::now() + kTurnTime;
    }
    MutexLock lock(mutex_);
    if (woken) waking_ = false;
    if (woken || events % kEventsBetweenTasks == 0) RunTasks(turn_end);
    tasks_left = !tasks_.empty() || !low_priority_tasks_.empty();
    if (stopping_ && calls_ == 0) {
      stopping_ = false;
      queue_->Shutdown();
    }
  }
}

void Loop::RunTasks(std::chrono::steady_clock::time_point low_priority_until) {
  while (!tasks_.empty() ||
         (!low_priority_tasks_.empty() && std::chrono::steady_clock::now() < low_priority_until)) {
    auto& tasks = tasks_.empty() ? low_priority_tasks_ : tasks_;
    absl::AnyInvocable<void()> task = std::move(tasks.front());
    tasks.pop_front();
    MutexUnlock unlock(mutex_);
    std::exchange(task, nullptr)();
  }
}

}  // namespace tictactoe::service
