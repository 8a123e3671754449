#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/completion_queue.h>

#include <deque>
#include <memory>
#include <thread>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/any_invocable.h"
#include "service/base/budget.h"
#include "service/base/mutex.h"

namespace tictactoe::service {

// A completion queue's tag for one gRPC operation at a time.
class CompletionTag {
 public:
  // Returns the tag. `handler`, and whatever it owns, lasts until the operation completes.
  void* Then(absl::AnyInvocable<void(bool ok)> handler) {
    handler_ = std::move(handler);
    return this;
  }
  bool pending() const { return handler_ != nullptr; }
  void Complete(bool ok) { std::exchange(handler_, nullptr)(ok); }

 private:
  absl::AnyInvocable<void(bool)> handler_;
};

// A completion queue and the one thread that serves it. A call belongs to one loop, and makes all
// its gRPC operations there. Other threads hand their results back with Post, so calls need no
// locks.
class Loop {
 public:
  // A call that lasts until it is told to end.
  class Stream {
   public:
    virtual void OnHealthChanged() {}
    virtual void OnKeysChanged() = 0;
    virtual void OnShutdown() = 0;

   protected:
    ~Stream() = default;
  };

  explicit Loop(std::unique_ptr<grpc::ServerCompletionQueue> queue);
  // Waits until every call is gone. Shut the gRPC server down first.
  ~Loop();

  // Runs the task on the loop's thread, later. Thread-safe while a call of this loop is alive, as
  // one always is until the server shuts down.
  // Tasks of low priority run a few at a time, between the loop's other work.
  void Post(absl::AnyInvocable<void()> task, CallPriority priority = CallPriority::kNormal);
  // Thread-safe.
  void TellStreams(void (Stream::*news)());

  // Its tags must be CompletionTags. Any thread may use it, for as long as it may Post.
  grpc::ServerCompletionQueue* queue() { return queue_.get(); }

  // For the loop's own thread.
  void AddCall() { ++calls_; }
  void RemoveCall() { --calls_; }
  void AddStream(Stream* stream) { streams_.insert(stream); }
  void RemoveStream(Stream* stream) { streams_.erase(stream); }

 private:
  void Run();
  // Runs the tasks of normal priority, and until `low_priority_until` those of low priority too.
  void RunTasks(std::chrono::steady_clock::time_point low_priority_until)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  int calls_ = 0;
  absl::flat_hash_set<Stream*> streams_;
  bool stopping_ = false;

  Mutex mutex_;
  std::deque<absl::AnyInvocable<void()>> tasks_ ABSL_GUARDED_BY(mutex_);
  std::deque<absl::AnyInvocable<void()>> low_priority_tasks_ ABSL_GUARDED_BY(mutex_);
  grpc::Alarm wake_up_ ABSL_GUARDED_BY(mutex_);
  bool waking_ ABSL_GUARDED_BY(mutex_) = false;

  std::thread thread_;
};

}  // namespace tictactoe::service
