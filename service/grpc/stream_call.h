#pragma once

#include <memory>
#include <optional>

#include "service/grpc/call.h"

namespace tictactoe::service {

// The life of a streaming call, under gRPC's rules: one write at a time, and one Finish, which must
// wait for that write. Every method runs on the call's loop.
class StreamCall : public Call,
                   public Loop::Stream,
                   public std::enable_shared_from_this<StreamCall> {
 public:
  using Call::Call;

  // Keeps the call alive until it has arrived and ended, or the server has shut down.
  void AwaitArrival() {
    // gRPC completes closed_ only if a call arrives, so its handler is set on arrival.
    context_.AsyncNotifyWhenDone(&closed_);
    RequestCall(sent_.Then([this, self = shared_from_this()](bool arrived) {
      if (!arrived) return;
      RecordArrival();
      loop_.AddStream(this);
      closed_.Then([this, self](bool) {
        loop_.RemoveStream(this);
        End(absl::CancelledError());
        OnClosed();
      });
      OnArrival();
    }));
  }

  void OnShutdown() override { Dismiss(ShuttingDown()); }
  void OnKeysChanged() override {
    if (admission_ && !environment_.gatekeeper.StillHoldsKey(admission_->caller()))
      Dismiss(Refusal(reason::kBadCredentials, "this key has been removed, or given other rights"));
  }

 protected:
  ~StreamCall() = default;

  // Asks gRPC to complete `tag` when a call arrives.
  virtual void RequestCall(void* tag) = 0;
  // Runs once, before the other hooks, and must accept the next call.
  virtual void OnArrival() = 0;
  // The last Write is done, and the stream hasn't ended.
  virtual void OnWritten() = 0;
  // The stream has ended, and gRPC is done with it.
  virtual void OnClosed() {}
  // The server wants the stream to end, once it owes the caller nothing.
  virtual void Dismiss(const absl::Status& why) { End(why); }

  bool ended() const { return end_.has_value(); }
  bool writing() const { return sent_.pending(); }

  // Only when neither ended() nor writing().
  void Write(const Message& response) {
    responder_.Write(response, sent_.Then([this, self = shared_from_this()](bool ok) {
      if (ended()) return Finish();
      if (!ok) return End(absl::CancelledError());
      OnWritten();
    }));
  }

  // At any time. The first status counts.
  void End(const absl::Status& status) {
    if (ended()) return;
    end_ = status;
    caller_gone_.request_stop();
    if (!writing()) Finish();
  }

  // A callback for any thread, which keeps the call alive and runs `next` on the loop.
  template <typename Derived>
  StatusCallback OnLoop(void (Derived::*next)(absl::Status),
                        CallPriority priority = CallPriority::kNormal) {
    return [this, self = shared_from_this(), next, priority](absl::Status status) mutable {
      loop_.Post(std::bind_front(next, std::static_pointer_cast<Derived>(std::move(self)), status),
                 priority);
    };
  }

  grpc::ServerAsyncReaderWriter<Message, grpc::ByteBuffer> responder_{&context_};

 private:
  void Finish() {
    responder_.Finish(RecordOutcome(*end_, /*unary=*/false),
                      sent_.Then([self = shared_from_this()](bool) {}));
  }

  CompletionTag sent_;
  CompletionTag closed_;
  std::optional<absl::Status> end_;
};

}  // namespace tictactoe::service
