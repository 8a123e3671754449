#include "service/grpc/health_call.h"

namespace tictactoe::service {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

void HealthCall::Request(void* tag) {
  endpoint_.health.RequestAsyncServerStreaming(endpoint_.method_index, &context_, &request_bytes_,
                                               &responder_, loop().queue(), loop().queue(), tag);
}

absl::Status HealthCall::Greet() {
  NoteArrival();
  return absl::OkStatus();
}

void HealthCall::Start() {
  HealthCheckRequest request;
  known_service_ =
      grpc::SerializationTraits<HealthCheckRequest>::Deserialize(&request_bytes_, &request).ok() &&
      (request.service().empty() || request.service() == v1::GameService::service_full_name());
  if (endpoint_.method_index == Health::kCheck) {
    if (!known_service_) return End(absl::NotFoundError(""));
  } else if (watch_ = endpoint_.health.watches.Borrow(); !watch_) {
    return End(Refusal(reason::kTooManyStreams, "too many callers are watching health"));
  }
  Continue();
}

void HealthCall::Continue() {
  if (ended() || writing()) return;
  HealthCheckResponse response;
  response.set_status(!known_service_            ? HealthCheckResponse::SERVICE_UNKNOWN
                      : endpoint_.health.serving ? HealthCheckResponse::SERVING
                                                 : HealthCheckResponse::NOT_SERVING);
  if (std::exchange(last_sent_, response.status()) != response.status()) Write(response);
  if (!watch_) End(absl::OkStatus());
  if (loop().draining()) End(ShuttingDown());
}

}  // namespace tictactoe::service
