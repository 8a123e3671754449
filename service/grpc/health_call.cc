#include "service/grpc/health_call.h"

#include "service/grpc/stream_call.h"

namespace tictactoe::service {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

// In the order of the service's methods.
enum class HealthMethod { kCheck, kWatch };

// On the wire, Check is a Watch that ends after its first message.
class HealthCall final : public StreamCall {
 public:
  HealthCall(CallEnvironment& environment, Health& health, HealthMethod method, Loop& loop)
      : StreamCall(environment, method == HealthMethod::kCheck ? "HealthCheck" : "HealthWatch",
                   loop),
        health_(health),
        method_(method) {}

 private:
  void RequestCall(void* tag) override {
    health_.RequestAsyncServerStreaming(static_cast<int>(method_), &context_, &request_bytes_,
                                        &responder_, loop_.queue(), loop_.queue(), tag);
  }

  void OnArrival() override {
    std::make_shared<HealthCall>(environment_, health_, method_, loop_)->AwaitArrival();
    HealthCheckRequest request;
    known_service_ = Parse(request) && (request.service().empty() ||
                                        request.service() == v1::GameService::service_full_name());
    if (method_ == HealthMethod::kCheck) {
      if (!known_service_) return End(absl::NotFoundError(""));
    } else if (watch_ = health_.watches.Borrow(); !watch_) {
      return End(Refusal(reason::kTooManyStreams, "too many callers are watching health"));
    }
    SendNews();
  }

  void OnWritten() override { SendNews(); }
  void OnHealthChanged() override { SendNews(); }
  void OnShutdown() override { SendNews(); }

  void SendNews() {
    if (ended() || writing()) return;
    HealthCheckResponse response;
    response.set_status(health_.serving ? HealthCheckResponse::SERVING
                                        : HealthCheckResponse::NOT_SERVING);
    if (!known_service_) response.set_status(HealthCheckResponse::SERVICE_UNKNOWN);
    if (std::exchange(last_sent_, response.status()) != response.status()) Write(response);
    if (method_ == HealthMethod::kCheck) End(absl::OkStatus());
    if (environment_.draining) End(ShuttingDown());
  }

  Health& health_;
  const HealthMethod method_;
  bool known_service_ = false;
  std::optional<int> last_sent_;
  Budget::Loan watch_;
};

}  // namespace

void Health::AcceptCalls(CallEnvironment& environment, Loop& loop) {
  for (const HealthMethod method : {HealthMethod::kCheck, HealthMethod::kWatch}) {
    std::make_shared<HealthCall>(environment, *this, method, loop)->AwaitArrival();
  }
}

}  // namespace tictactoe::service
