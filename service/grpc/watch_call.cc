#include "service/grpc/stream_call.h"

namespace tictactoe::service {
namespace {

// The API promises an answer within 20 s, and proxies give up after 30 s or so.
constexpr std::chrono::seconds kLongestPoll{15};

// Sends a Subscription's responses, one at a time, as fast as the client takes them. This serves a
// long poll too, since on the wire a unary call is a stream of one response.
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
    subscription_.await = [this] { return OnLoop(&WatchCall::OnNews, PriorityOfNews()); };
    CallContext context = ContextFor(OnLoop(&WatchCall::OnSubscribed));
    context.subscription = &subscription_;
    method_->handle(*request_, *unused_response_, std::move(context));
  }

  void OnSubscribed(absl::Status status) {
    request_.reset();
    admission_->ReleaseRequest();
    if (status.ok()) status = admission_->OpenStream();
    if (!status.ok() || ended()) return End(status);
    if (method_->work == Work::kLongPoll) LimitWait();
    AskForNews();
  }

  // A crowd of spectators, or of large boards, must not come before the players' own replies.
  CallPriority PriorityOfNews() const {
    return subscription_.is_slow ? CallPriority::kLow : admission_->priority();
  }

  void AskForNews() {
    if (!subscription_.is_slow) return SendNews();
    subscription_.await()(absl::OkStatus());
  }

  void LimitWait() {
    void* tag = waited_.Then([this, self = shared_from_this()](bool rang) {
      subscription_.must_answer = rang;
      if (rang) AskForNews();
    });
    // Unlike the wall clock, this one can't jump.
    const gpr_timespec deadline = gpr_time_add(
        gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_seconds(kLongestPoll.count(), GPR_TIMESPAN));
    alarm_.emplace().Set(loop_.queue(), deadline, tag);
  }

  void OnNews(absl::Status status) {
    if (status.ok()) return SendNews();
    End(status);
  }

  // A waiting subscription keeps the call alive, so it is dropped. Before OnSubscribed it isn't
  // waiting, and the handler may still be setting it.
  void OnClosed() override {
    if (!request_) subscription_.next = nullptr;
    alarm_.reset();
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
  // Only for a long poll. Destroying the alarm completes the tag, which keeps the call alive.
  std::optional<grpc::Alarm> alarm_;
  CompletionTag waited_;
};

}  // namespace

void AcceptWatchCalls(CallEnvironment& environment, const Method& method, Loop& loop) {
  std::make_shared<WatchCall>(environment, method, loop)->AwaitArrival();
}

}  // namespace tictactoe::service
