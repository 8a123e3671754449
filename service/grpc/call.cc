#include "service/grpc/call.h"

#include <atomic>

#include "service/api/to_proto.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

// Refusals that an operator can act on, at most one a second. The metrics count them all.
bool WorthLogging(const absl::Status& status) {
  static std::atomic<Stopwatch::time_point> quiet_until;
  if (!absl::IsUnauthenticated(status) && !absl::IsPermissionDenied(status) &&
      !absl::IsResourceExhausted(status) && !Is(status, reason::kStoreUnavailable)) {
    return false;
  }
  const Stopwatch::time_point now = Stopwatch::now();
  Stopwatch::time_point until = quiet_until;
  return now >= until && quiet_until.compare_exchange_strong(until, now + std::chrono::seconds(1));
}

}  // namespace

void Call::NoteArrival() {
  if (endpoint_.metrics != nullptr) arrival_ = Stopwatch::now();
}

absl::Status Call::Greet() {
  NoteArrival();
  if (!endpoint_.gatekeeper.open()) {
    const auto& metadata = context_.client_metadata();
    const auto header = metadata.find("authorization");
    if (header == metadata.end()) return BadCredentials();
    auto caller = endpoint_.gatekeeper.Identify({header->second.data(), header->second.size()});
    if (!caller.ok()) return caller.status();
    seat_caller_ = *std::move(caller);
  }
  return loop().draining() ? ShuttingDown() : absl::OkStatus();
}

absl::Status Call::TakeOn(google::protobuf::Message& request, bool batch) {
  const auto kibibytes = static_cast<int64_t>(request_bytes_.Length() / 1024);
  // No honest request of a seat's is larger, and a few padded ones would use up the whole budget.
  if (const int most = batch ? 128 : 1; seat_caller_ && kibibytes >= most) {
    return Refusal(seat_caller_->seats.empty() ? reason::kBadCredentials : reason::kInvalidRequest,
                   "a request of ", most, " KiB or more needs an API key");
  }
  work_ = endpoint_.budgets.work.Borrow(1 + kibibytes);
  if (!work_) return Refusal(reason::kOverloaded, "too many requests are waiting; try again later");
  using Traits = grpc::SerializationTraits<google::protobuf::Message>;
  if (Traits::Deserialize(&request_bytes_, &request).ok()) return absl::OkStatus();
  if (seat_caller_ && seat_caller_->seats.empty()) return BadCredentials();
  return Refusal(reason::kInvalidRequest,
                 "the request is not a well-formed message with its text in UTF-8");
}

void Call::Release(google::protobuf::Message& request) {
  const std::unique_ptr<google::protobuf::Message> empty(request.New());
  request.GetReflection()->Swap(&request, empty.get());
  work_.ShrinkTo(1);
}

grpc::Status Call::Conclude(const absl::Status& status) const {
  if (Metrics* metrics = endpoint_.metrics) {
    metrics->CountCall(endpoint_.name, status.code(), Stopwatch::now() - arrival_);
    if (!ReasonOf(status).empty()) metrics->CountRefusal(ReasonOf(status));
  }
  if (status.ok()) return grpc::Status::OK;
  if (WorthLogging(status)) {
    Log(LogLevel::kWarning, "refused",
        {{"rpc", endpoint_.name}, {"peer", context_.peer()}, {"error", status.message()}});
  }
  return {static_cast<grpc::StatusCode>(status.raw_code()), std::string{status.message()},
          ErrorDetails(status)};
}

}  // namespace tictactoe::service
