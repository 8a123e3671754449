#pragma once

#include <grpcpp/alarm.h>

#include "service/grpc/stream_call.h"

namespace tictactoe::service {

// Reads a request, answers it, and only then reads the next. That keeps moves in order across
// requests, and stops reading from a client that doesn't read its replies.
class PlayCall final
    : public StreamCall<PlayCall,
                        grpc::ServerAsyncReaderWriter<v1::PlayResponse, grpc::ByteBuffer>> {
 public:
  explicit PlayCall(const Endpoint& endpoint) : StreamCall(endpoint) {}

  void OnShutdown() override;

 private:
  friend StreamCall;

  void Request(void* tag);
  void Start();
  void AwaitProof();
  void Continue();
  void OnRead(bool ok);
  void OnAdmitted(absl::Status status);
  void OnHandled(absl::Status status);
  void OnClosed() { proof_timer_.reset(); }

  // Held only from a request's arrival to its reply, so that an idle stream is small.
  struct Exchange {
    Exchange();

    google::protobuf::Arena arena;  // Otherwise each move costs four allocations.
    v1::PlayRequest& request = *v1::PlayRequest::default_instance().New(&arena);
    v1::PlayResponse& response = *v1::PlayResponse::default_instance().New(&arena);
  };
  std::unique_ptr<Exchange> exchange_;
  Budget::Loan reply_;
  CompletionTag read_;

  // Until a move proves the stream's seat token.
  Budget::Loan unproven_;
  std::unique_ptr<grpc::Alarm> proof_timer_;
  CompletionTag proof_due_;
};

}  // namespace tictactoe::service
