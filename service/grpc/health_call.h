#pragma once

#include <atomic>
#include <optional>

#include "grpc/health/v1/health.grpc.pb.h"
#include "service/grpc/stream_call.h"

namespace tictactoe::service {

// gRPC's own health service uses the callback API. Its threads then compete with the loops for
// every socket event.
class Health : public grpc::health::v1::Health::AsyncService {
 public:
  using Service::RequestAsyncServerStreaming;

  static constexpr int kCheck = 0;  // The methods' indexes.
  static constexpr int kWatch = 1;

  // Tell the loops' streams after changing it.
  std::atomic<bool> serving = true;
  Budget watches{10'000};
};

// The standard Check or Watch, which need no credentials. On the wire, Check is a Watch that ends
// after its first message.
class HealthCall final
    : public StreamCall<HealthCall,
                        grpc::ServerAsyncWriter<grpc::health::v1::HealthCheckResponse>> {
 public:
  explicit HealthCall(const Endpoint& endpoint) : StreamCall(endpoint) {}

  void OnHealthChanged() override { Continue(); }
  void OnShutdown() override { Continue(); }

 private:
  friend StreamCall;

  void Request(void* tag);
  absl::Status Greet();
  void Start();
  void Continue();

  bool known_service_ = false;
  std::optional<int> last_sent_;
  Budget::Loan watch_;
};

}  // namespace tictactoe::service
