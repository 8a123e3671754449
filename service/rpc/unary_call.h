#pragma once

#include <memory>

#include "service/rpc/call.h"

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
    absl::Status status = call.Parse(call.request_);
    status.Update(call.Admit());
    if (!status.ok()) return Finish(std::move(self), status);

    auto done = [self = std::move(self)](absl::Status outcome) mutable {
      Loop& loop = self->loop();
      loop.Post([self = std::move(self), outcome = std::move(outcome)]() mutable {
        Finish(std::move(self), outcome);
      });
    };
    call.endpoint_.handlers.Handle(call.request_, call.response_, {call.context_.deadline()},
                                   std::move(done));
  }

  static void Finish(Self self, const absl::Status& status) {
    UnaryCall& call = *self;
    void* tag = call.event_.Then([self = std::move(self)](bool) {});
    call.responder_.Finish(call.response_, ToGrpc(status), tag);
  }

  grpc::ServerAsyncResponseWriter<ResponseMessage> responder_{&context_};
  RequestMessage request_;
  ResponseMessage response_;
  Event event_;
};

}  // namespace tictactoe::service
