#include "service/grpc/stream_call.h"

namespace tictactoe::service {
namespace {

// How long a stream may stay Admission::unauthenticated().
constexpr std::chrono::seconds kTimeToAuthenticate{10};

// Reads a request, answers it, and only then reads the next. That keeps moves in order across
// requests, and stops reading from a client that doesn't read its replies.
class PlayCall final : public StreamCall {
 public:
  using StreamCall::StreamCall;

 private:
  void RequestCall(void* tag) override {
    environment_.service.RequestAsyncBidiStreaming(method_->descriptor.index(), &context_,
                                                   &responder_, loop_.queue(), loop_.queue(), tag);
  }

  void OnArrival() override {
    AcceptPlayCalls(environment_, *method_, loop_);
    if (absl::Status status = Identify(); !status.ok()) return End(status);
    if (absl::Status status = admission_->OpenStream(); !status.ok()) return End(status);
    if (admission_->unauthenticated()) StartTimer();
    ReadNext();
  }

  void StartTimer() {
    void* tag = timer_due_.Then([this, self = shared_from_this()](bool due) {
      if (!due || !admission_->unauthenticated()) return;
      // A client that leaves a reply unread can't be told why.
      if (writing()) context_.TryCancel();
      End(Refusal(reason::kBadCredentials, "no move authenticated the token within ",
                  kTimeToAuthenticate.count(), " s"));
    });
    timer_ = std::make_unique<grpc::Alarm>();
    timer_->Set(loop_.queue(), std::chrono::system_clock::now() + kTimeToAuthenticate, tag);
  }

  void ReadNext() {
    if (!dismissal_.ok()) return End(dismissal_);
    responder_.Read(&request_bytes_,
                    read_.Then([this, self = shared_from_this()](bool ok) { OnRead(ok); }));
  }

  void OnRead(bool ok) {
    if (!ok || ended()) return End(absl::OkStatus());
    google::protobuf::ArenaOptions large_blocks;
    large_blocks.start_block_size = 2 << 10;
    large_blocks.max_block_size = 32 << 10;
    arena_ = std::make_unique<google::protobuf::Arena>(large_blocks);
    request_ = method_->request_type.New(arena_.get());
    response_ = method_->response_type.New(arena_.get());
    Admit(*request_, OnLoop(&PlayCall::OnAdmitted));
  }

  void OnAdmitted(absl::Status status) {
    if (!status.ok() || ended()) return OnHandled(std::move(status));
    admission_->NoteAuthentication();
    method_->handle(*request_, *response_, ContextFor(OnLoop(&PlayCall::OnHandled)));
  }

  void OnHandled(absl::Status status) {
    if (!status.ok()) End(status);
    if (LogsAnyCalls()) LogRefusedMoves();
    if (!ended()) Write(*response_);
    arena_.reset();
    admission_->ReleaseRequest();
  }

  // Logs the first refused move of each game, since the later ones mostly follow from it.
  void LogRefusedMoves() const {
    const auto& moves = static_cast<const v1::PlayRequest&>(*request_).moves();
    const auto& results = static_cast<const v1::PlayResponse&>(*response_).results();
    absl::flat_hash_set<absl::string_view> games;
    for (int i = 0; i < results.size(); ++i) {
      if (results[i].has_rejection() && games.insert(moves[i].game_id()).second)
        WriteCallLine(moves[i].game_id(), results[i].rejection().reason());
    }
  }

  void OnWritten() override {
    admission_->ReleaseReply();
    ReadNext();
  }

  void Dismiss(const absl::Status& why) override {
    // A request in flight, which the arena holds, gets its answer first.
    dismissal_.Update(why);
    if (!arena_) End(why);
  }

  void OnClosed() override { timer_.reset(); }

  // Holds the two messages from a request's arrival to its reply, so that an idle stream is small.
  // Without an arena, each move would cost four allocations.
  std::unique_ptr<google::protobuf::Arena> arena_;
  Message* request_ = nullptr;
  Message* response_ = nullptr;
  absl::Status dismissal_;
  CompletionTag read_;
  std::unique_ptr<grpc::Alarm> timer_;
  CompletionTag timer_due_;
};

}  // namespace

void AcceptPlayCalls(CallEnvironment& environment, const Method& method, Loop& loop) {
  std::make_shared<PlayCall>(environment, method, loop)->AwaitArrival();
}

}  // namespace tictactoe::service
