#include "service/grpc/loop.h"

namespace tictactoe::service {
namespace {

thread_local const Loop* current_loop = nullptr;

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
  // The loop looks for tasks after each event, so its own thread has nobody to wake. The alarm is
  // set under the lock, or the loop could run this task and close the queue first.
  if (current_loop != this && !std::exchange(waking_, true)) {
    wake_up_.Set(queue_.get(), gpr_inf_past(GPR_CLOCK_MONOTONIC), this);
  }
}

void Loop::AnnounceHealth() {
  Post([this] {
    for (Stream* stream : streams_) stream->OnHealthChanged();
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
  while (queue_->Next(&tag, &ok)) {
    if (tag == this) {
      MutexLock lock(mutex_);
      waking_ = false;
    } else {
      static_cast<CompletionTag*>(tag)->Complete(ok);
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

bool Loop::TakePosted(Tasks& tasks) {
  tasks.clear();
  MutexLock lock(mutex_);
  tasks.swap(posted_);
  return !tasks.empty();
}

}  // namespace tictactoe::service
