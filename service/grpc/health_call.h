#pragma once

#include <atomic>

#include "grpc/health/v1/health.grpc.pb.h"
#include "service/grpc/call.h"

namespace tictactoe::service {

// The standard health service, which needs no credentials. gRPC's own implementation uses the
// callback API, whose threads compete with the loops for every socket event.
class Health : public grpc::health::v1::Health::AsyncService {
 public:
  using Service::RequestAsyncServerStreaming;

  // Serves Check and Watch on the loop, from which this must be called.
  void AcceptCalls(CallEnvironment& environment, Loop& loop);

  // Whoever changes this must tell the loops' streams.
  std::atomic<bool> serving = true;
  Budget watches{10'000};
};

}  // namespace tictactoe::service
