#include <memory>

#include "service/grpc/call.h"

namespace tictactoe::service {
namespace {

// The life of a call with one request and one response. `self` owns the call, and passes from each
// step to the next, so only one thread has the call at a time.
class UnaryCall final : public Call {
 public:
  using Self = std::unique_ptr<UnaryCall>;

  using Call::Call;

  void AwaitArrival(Self self) {
    void* tag = tag_.Then([this, self = std::move(self)](bool arrived) mutable {
      if (arrived) OnArrival(std::move(self));
    });
    // gRPC completes closed_ only if a call arrives, so its handler is set on arrival.
    if (method_->stops_with_caller()) context_.AsyncNotifyWhenDone(&closed_);
    environment_.service.RequestAsyncUnary(method_->descriptor.index(), &context_, &request_bytes_,
                                           &responder_, loop_.queue(), loop_.queue(), tag);
  }

 private:
  // On the loop.
  void OnArrival(Self self) {
    AcceptUnaryCalls(environment_, *method_, loop_);
    RecordArrival();
    if (method_->stops_with_caller()) closed_.Then([this](bool) { caller_gone_.request_stop(); });
    if (absl::Status status = Identify(); !status.ok()) return Finish(std::move(self), status);
    Admit(*request_, [this, self = std::move(self)](const absl::Status& status) mutable {
      OnAdmitted(std::move(self), status);
    });
  }

  // On any thread.
  void OnAdmitted(Self self, const absl::Status& admitted) {
    auto finish_on_loop = [this, self = std::move(self)](absl::Status status) mutable {
      auto finish = [this, self = std::move(self), status = std::move(status)]() mutable {
        Finish(std::move(self), std::move(status));
      };
      loop_.Post(std::move(finish),
                 complete_response_ ? CallPriority::kLow : CallPriority::kNormal);
    };
    if (!admitted.ok()) return finish_on_loop(admitted);
    CallContext context = ContextFor(std::move(finish_on_loop));
    context.complete_response = &complete_response_;
    method_->handle(*request_, *response_, std::move(context));
  }

  // On the loop. Both messages are freed at once, because the peer decides how long sending takes.
  void Finish(Self self, absl::Status status) {
    if (complete_response_) status.Update(std::exchange(complete_response_, nullptr)());
    if (LogsAnyCalls()) NoteGameOf(*response_);
    request_.reset();
    status.Update(admission_->ReserveReply(response_->ByteSizeLong()));
    TellGatewayOfPriority();
    responder_.Finish(*response_, RecordOutcome(status, /*unary=*/true),
                      tag_.Then([this, self = std::move(self)](bool) mutable {
                        if (closed_.pending()) closed_.Then([self = std::move(self)](bool) {});
                      }));
    response_.reset();
  }

  std::unique_ptr<Message> request_{method_->request_type.New()};
  std::unique_ptr<Message> response_{method_->response_type.New()};
  absl::AnyInvocable<absl::Status()> complete_response_;
  grpc::ServerAsyncResponseWriter<Message> responder_{&context_};
  CompletionTag tag_;
  CompletionTag closed_;  // Only if the method stops_with_caller().
};

}  // namespace

void AcceptUnaryCalls(CallEnvironment& environment, const Method& method, Loop& loop) {
  auto self = std::make_unique<UnaryCall>(environment, method, loop);
  UnaryCall& call = *self;
  call.AwaitArrival(std::move(self));
}

}  // namespace tictactoe::service
