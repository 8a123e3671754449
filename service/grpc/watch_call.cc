#include "service/grpc/stream_call.h"

namespace tictactoe::service {
namespace {

// Sends a Subscription's responses, one at a time, as fast as the client takes them.
class WatchCall final : public StreamCall {
 public:
  using StreamCall::StreamCall;

 private:
  void RequestCall(void* tag) override {
    environment_.service.RequestAsyncServerStreaming(method_->descriptor.index(), &context_,
                                                     &request_bytes_, &responder_, loop_.queue(),
                                                     loop_.queue(), tag);
  }

  void OnArrival() override {
    AcceptWatchCalls(environment_, *method_, loop_);
    if (absl::Status status = Identify(); !status.ok()) return End(status);
    Admit(*request_, OnLoop(&WatchCall::OnAdmitted));
  }

  void OnAdmitted(absl::Status status) {
    if (!status.ok()) return End(status);
    TellGatewayOfPriority();
    // A crowd of spectators must not come before the players' own replies.
    subscription_.await = [this] { return OnLoop(&WatchCall::OnNews, admission_->priority()); };
    CallContext context = ContextFor(OnLoop(&WatchCall::OnSubscribed));
    context.subscription = &subscription_;
    method_->handle(*request_, *unused_response_, std::move(context));
  }

  void OnSubscribed(absl::Status status) {
    request_.reset();
    admission_->ReleaseRequest();
    if (status.ok()) status = admission_->OpenStream();
    OnNews(status);
  }

  void OnNews(absl::Status status) {
    if (status.ok()) return SendNews();
    End(status);
  }

  // A waiting subscription keeps the call alive, so it is dropped. Before OnSubscribed it isn't
  // waiting, and the handler may still be setting it.
  void OnClosed() override {
    if (!request_) subscription_.next = nullptr;
  }

  void OnWritten() override {
    admission_->ReleaseReply();
    SendNews();
  }

  void SendNews() {
    if (ended()) return;
    const absl::StatusOr<Subscription::News> news = subscription_.next();
    if (!news.ok()) return End(news.status());
    if (news->may_be_large) {
      if (absl::Status room = admission_->ReserveReply(news->response->ByteSizeLong()); !room.ok())
        return End(room);
    }
    if (news->response) Write(*news->response);
    if (news->last) End(absl::OkStatus());
  }

  std::unique_ptr<Message> request_{method_->request_type.New()};
  std::unique_ptr<Message> unused_response_{method_->response_type.New()};
  Subscription subscription_;
};

}  // namespace

void AcceptWatchCalls(CallEnvironment& environment, const Method& method, Loop& loop) {
  std::make_shared<WatchCall>(environment, method, loop)->AwaitArrival();
}

}  // namespace tictactoe::service
