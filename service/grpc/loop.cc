#include "service/grpc/loop.h"

namespace tictactoe::service {
namespace {

thread_local const Loop* current_loop = nullptr;

// Spare tasks get a turn when the queue is empty, or else after this many of its events.
constexpr int kEventsBetweenSpareTurns = 256;
constexpr std::chrono::microseconds kSpareTurnTime{500};

}  // namespace

Loop::Loop(std::unique_ptr<grpc::ServerCompletionQueue> queue)
    : queue_(std::move(queue)), thread_(&Loop::Run, this) {}

Loop::~Loop() {
  Post([this] { stopping_ = true; });
  thread_.join();
}

void Loop::Post(absl::AnyInvocable<void()> task) {
  MutexLock lock(mutex_);
  posted_.push_back(std::move(task));
  Wake();
}

void Loop::PostSpare(absl::AnyInvocable<void()> task) {
  MutexLock lock(mutex_);
  spare_.push_back(std::move(task));
  has_spare_ = true;
  Wake();
}

void Loop::Wake() {
  // The loop looks for tasks after each event, so its own thread has nobody to wake. The alarm is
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

void Loop::Drain() {
  Post([this] {
    draining_ = true;
    for (Stream* stream : streams_) stream->OnShutdown();
  });
}

void Loop::Run() {
  current_loop = this;
  Tasks tasks;
  void* tag = nullptr;
  bool ok = false;
  for (int events = 1;; ++events) {
    const gpr_timespec limit =
        has_spare_ ? gpr_inf_past(GPR_CLOCK_MONOTONIC) : gpr_inf_future(GPR_CLOCK_MONOTONIC);
    const auto result = queue_->AsyncNext(&tag, &ok, limit);
    if (result == grpc::CompletionQueue::SHUTDOWN) return;
    if (result == grpc::CompletionQueue::GOT_EVENT) Complete(tag, ok);
    if (result == grpc::CompletionQueue::TIMEOUT || events == kEventsBetweenSpareTurns) {
      events = 0;
      RunSomeSpare();
    }
    while (TakePosted(tasks)) {
      for (auto& task : tasks) std::exchange(task, nullptr)();
    }
    if (stopping_ && calls_ == 0) {
      stopping_ = false;
      queue_->Shutdown();
    }
  }
}

void Loop::Complete(void* tag, bool ok) {
  if (tag != this) return static_cast<CompletionTag*>(tag)->Complete(ok);
  MutexLock lock(mutex_);
  waking_ = false;
}

void Loop::RunSomeSpare() {
  const auto end = std::chrono::steady_clock::now() + kSpareTurnTime;
  while (has_spare_ && std::chrono::steady_clock::now() < end) TakeSpare()();
}

absl::AnyInvocable<void()> Loop::TakeSpare() {
  MutexLock lock(mutex_);
  absl::AnyInvocable<void()> task = std::move(spare_.front());
  spare_.pop_front();
  has_spare_ = !spare_.empty();
  return task;
}

bool Loop::TakePosted(Tasks& tasks) {
  tasks.clear();
  MutexLock lock(mutex_);
  tasks.swap(posted_);
  return !tasks.empty();
}

}  // namespace tictactoe::service
