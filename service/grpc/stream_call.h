#pragma once

#include <memory>
#include <optional>

#include "service/grpc/call.h"

namespace tictactoe::service {

// The life of a streaming call, under gRPC's rules: one write at a time, and one Finish, which
// must wait for that write. `Derived` supplies:
//
//   void Request(void* tag)   asks gRPC for a call
//   void Start()              the call has arrived and has been greeted
//   void OnClosed()           optional: gRPC is done with the call
//   void Continue()           the last Write is done and the stream goes on
template <typename Derived, typename Responder>
class StreamCall : public Call, public Loop::Stream, public std::enable_shared_from_this<Derived> {
 public:
  // Waits for one call, and on its arrival for the next, until the server shuts down.
  static void Accept(const Endpoint& endpoint) {
    auto call = std::make_shared<Derived>(endpoint);
    // gRPC completes this only for a call that arrives, so it gets its handler then.
    call->context_.AsyncNotifyWhenDone(&call->closed_);
    call->Request(call->sent_.Then([call](bool arrived) {
      if (arrived) call->OnArrival();
    }));
  }

  void OnShutdown() override { End(ShuttingDown()); }

 protected:
  explicit StreamCall(const Endpoint& endpoint) : Call(endpoint) {}
  ~StreamCall() = default;

  bool ended() const { return end_.has_value(); }
  bool writing() const { return sent_.pending(); }

  void OnClosed() {}

  // Ends the stream and returns false if the server has too many.
  bool CountAsOpen() {
    Budget& streams = endpoint_.budgets.streams;
    open_ = streams.Borrow();
    if (!open_) End(Refusal(reason::kTooManyStreams, "this server allows ", streams.limit()));
    return static_cast<bool>(open_);
  }

  // Only when neither ended() nor writing().
  template <typename Response>
  void Write(const Response& response) {
    responder_.Write(response, sent_.Then([self = this->shared_from_this()](bool ok) {
      if (self->ended()) return self->Finish();
      if (!ok) return self->End(absl::CancelledError());
      self->Continue();
    }));
  }

  // At any time. The first status counts.
  void End(const absl::Status& status) {
    if (ended()) return;
    end_ = status;
    if (!writing()) Finish();
  }

  // A callback for any thread that goes on with `(derived.*next)(result)` on the loop.
  template <typename Result>
  auto OnLoop(void (Derived::*next)(Result)) {
    return [self = this->shared_from_this(), next](Result result) mutable {
      Loop& loop = self->loop();
      loop.Post([self = std::move(self), next, result = std::move(result)]() mutable {
        (self.get()->*next)(std::move(result));
      });
    };
  }

  Responder responder_{&context_};

 private:
  void OnArrival() {
    Accept(endpoint_);
    loop().AddStream(this);
    closed_.Then([self = this->shared_from_this()](bool) {
      self->loop().RemoveStream(self.get());
      self->End(absl::CancelledError());
      self->OnClosed();
    });
    auto& derived = static_cast<Derived&>(*this);
    if (const absl::Status status = derived.Greet(); !status.ok()) return End(status);
    derived.Start();
  }

  void Finish() {
    responder_.Finish(Conclude(*end_), sent_.Then([self = this->shared_from_this()](bool) {}));
  }

  Budget::Loan open_;
  CompletionTag sent_;
  CompletionTag closed_;
  std::optional<absl::Status> end_;
};

}  // namespace tictactoe::service
