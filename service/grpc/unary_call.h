#pragma once

#include <memory>

#include "service/grpc/call.h"

namespace tictactoe::service {

// The life of a call with one request and one response.
template <typename RequestMessage, typename ResponseMessage>
class UnaryCall final : public Call {
 public:
  // Waits for one call, and on its arrival for the next, until the server shuts down.
  static void Accept(const Endpoint& endpoint) {
    Self self(new UnaryCall(endpoint));
    UnaryCall& call = *self;
    void* tag = call.event_.Then([self = std::move(self)](bool arrived) mutable {
      if (!arrived) return;
      Accept(self->endpoint_);
      Serve(std::move(self));
    });
    endpoint.service.RequestAsyncUnary(endpoint.method_index, &call.context_, &call.request_bytes_,
                                       &call.responder_, call.loop().queue(), call.loop().queue(),
                                       tag);
  }

 private:
  using Self = std::unique_ptr<UnaryCall>;

  explicit UnaryCall(const Endpoint& endpoint) : Call(endpoint) {}

  static void Serve(Self self) {
    UnaryCall& call = *self;
    if (absl::Status status = call.Greet(); !status.ok()) return Finish(std::move(self), status);
    call.Admit(call.request_, [&call,
                               self = std::move(self)](const absl::Status& admitted) mutable {
      auto done = [self = std::move(self)](absl::Status outcome) mutable {
        FinishOnLoop(std::move(self), std::move(outcome));
      };
      if (!admitted.ok()) return done(admitted);
      call.endpoint_.handlers.Handle(call.request_, call.response_, call.terms(), std::move(done));
    });
  }

  static void FinishOnLoop(Self self, absl::Status status) {
    Loop& loop = self->loop();
    loop.Post([self = std::move(self), status = std::move(status)]() mutable {
      Finish(std::move(self), std::move(status));
    });
  }

  static void Finish(Self self, absl::Status status) {
    UnaryCall& call = *self;
    call.Release(call.request_);  // The peer decides how long the rest takes.
    // Only reads have large replies, so refusing one now loses nothing.
    if (const int64_t bytes = call.response_.ByteSizeLong(); bytes > Budgets::kSmallReplyBytes) {
      call.reply_ = call.endpoint_.budgets.large_replies.Borrow(bytes);
      if (!call.reply_) status = Refusal(reason::kOverloaded, "too many large replies are unread");
    }
    const ResponseMessage response = std::move(call.response_);
    void* tag = call.event_.Then([self = std::move(self)](bool) {});
    call.responder_.Finish(response, call.Conclude(status), tag);
  }

  grpc::ServerAsyncResponseWriter<ResponseMessage> responder_{&context_};
  RequestMessage request_;
  ResponseMessage response_;
  Budget::Loan reply_;
  CompletionTag event_;
};

}  // namespace tictactoe::service
