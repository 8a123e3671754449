#include "service/grpc/play_call.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

constexpr std::chrono::seconds kTimeToProve{10};
constexpr int64_t kResultBytes = 128;  // About the longest rejection.

google::protobuf::ArenaOptions LargeBlocks() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 2 << 10;
  options.max_block_size = 32 << 10;
  return options;
}

}  // namespace

PlayCall::Exchange::Exchange() : arena(LargeBlocks()) {}

void PlayCall::OnShutdown() {
  // Moves that were accepted get their answers first.
  if (!exchange_) End(ShuttingDown());
}

void PlayCall::Request(void* tag) {
  endpoint_.service.RequestAsyncBidiStreaming(endpoint_.method_index, &context_, &responder_,
                                              loop().queue(), loop().queue(), tag);
}

void PlayCall::Start() {
  if (!CountAsOpen()) return;
  if (seat_caller_) AwaitProof();
  Continue();
}

void PlayCall::AwaitProof() {
  unproven_ = endpoint_.budgets.unproven_streams.Borrow();
  if (!unproven_) {
    return End(Refusal(reason::kTooManyStreams, "too many streams have yet to prove their tokens"));
  }
  proof_timer_ = std::make_unique<grpc::Alarm>();
  proof_timer_->Set(loop().queue(), std::chrono::system_clock::now() + kTimeToProve,
                    proof_due_.Then([self = shared_from_this()](bool due) {
                      if (!due || !self->unproven_) return;
                      // It couldn't be told why while it leaves a reply unread.
                      if (self->writing()) self->context_.TryCancel();
                      self->End(Refusal(reason::kBadCredentials, "no move proved the token within ",
                                        kTimeToProve.count(), " s"));
                    }));
}

void PlayCall::Continue() {
  reply_ = {};
  if (loop().draining()) End(ShuttingDown());
  if (ended()) return;
  responder_.Read(&request_bytes_,
                  read_.Then([self = shared_from_this()](bool ok) { self->OnRead(ok); }));
}

void PlayCall::OnRead(bool ok) {
  if (!ok || ended()) return End(absl::OkStatus());
  exchange_ = std::make_unique<Exchange>();
  Admit(exchange_->request, OnLoop(&PlayCall::OnAdmitted));
}

void PlayCall::OnAdmitted(absl::Status status) {
  // Room for the reply is found first, because once the moves are played it can't be refused.
  const int64_t bytes =
      kResultBytes * std::min(exchange_->request.moves_size(), kMaxMovesPerPlayRequest);
  if (status.ok() && bytes > Budgets::kSmallReplyBytes) {
    reply_ = endpoint_.budgets.large_play_replies.Borrow(bytes);
    if (!reply_) status = Refusal(reason::kOverloaded, "too many large replies are unread");
  }
  if (!status.ok() || ended()) return OnHandled(std::move(status));
  if (seat_caller_ && !seat_caller_->seats.empty()) unproven_ = {};
  endpoint_.handlers.Handle(exchange_->request, exchange_->response, terms(),
                            OnLoop(&PlayCall::OnHandled));
}

void PlayCall::OnHandled(absl::Status status) {
  if (!status.ok()) End(status);
  if (!ended()) Write(exchange_->response);
  if (Metrics* metrics = endpoint_.metrics) {
    for (const v1::MoveResult& result : exchange_->response.results()) {
      if (result.has_rejection()) metrics->CountRefusal(result.rejection().reason());
    }
  }
  exchange_.reset();
  work_ = {};
}

}  // namespace tictactoe::service
