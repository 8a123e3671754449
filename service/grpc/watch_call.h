#pragma once

#include "service/grpc/stream_call.h"

namespace tictactoe::service {

// Sends a Watch's pages, one at a time, as fast as the client takes them.
class WatchCall final
    : public StreamCall<WatchCall, grpc::ServerAsyncWriter<v1::WatchGameResponse>> {
 public:
  explicit WatchCall(const Endpoint& endpoint) : StreamCall(endpoint) {}

 private:
  friend StreamCall;

  void Request(void* tag);
  void Start();
  void OnAdmitted(absl::Status status);
  void OnStarted(absl::StatusOr<std::unique_ptr<Watch>> watch);
  void Continue();

  v1::WatchGameRequest request_;
  std::unique_ptr<Watch> watch_;
};

}  // namespace tictactoe::service
