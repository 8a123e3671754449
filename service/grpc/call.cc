#include "service/grpc/call.h"

#include <atomic>

#include "absl/strings/match.h"
#include "service/api/to_proto.h"
#include "service/grpc/server.h"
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

void RecordRefusal(Metrics* metrics, const absl::Status& refusal, absl::string_view rpc,
                   absl::FunctionRef<std::string()> peer) {
  if (metrics != nullptr && !ReasonOf(refusal).empty()) metrics->CountRefusal(ReasonOf(refusal));
  if (WorthLogging(refusal))
    Log(LogLevel::kWarning, "refused",
        {{"rpc", rpc}, {"peer", peer()}, {"error", refusal.message()}});
}

void Call::RecordArrival() {
  if (environment_.backend.metrics != nullptr) arrival_ = Stopwatch::now();
}

absl::string_view Call::Header(const char* name) const {
  const auto& headers = context_.client_metadata();
  const auto header = headers.find(name);
  return header == headers.end() ? ""
                                 : absl::string_view(header->second.data(), header->second.size());
}

std::string Call::Peer() const {
  const std::string peer = context_.peer();
  // Only the gateway's calls have no address, so nobody else can choose what is logged.
  return absl::StrContains(peer, ':') ? peer : std::string(Header(kForwardedPeerHeader));
}

absl::Status Call::Authenticate(Admission& admission) const {
  const absl::Status status = admission.Authenticate(Header("authorization"));
  return status.ok() && loop_.draining() ? ShuttingDown() : status;
}

void Call::Admit(Admission& admission, Message& request, StatusCallback done) {
  admission.Admit(
      request_bytes_.Length(), [&] { return Parse(request); }, request, std::move(done));
}

void Call::TellGatewayOfShare(const Admission& admission) {
  if (admission.share() == Share::kHalf && !Header(kForwardedPeerHeader).empty())
    context_.AddInitialMetadata(kOnlookerHeader, "1");
}

bool Call::Parse(Message& request) {
  return grpc::SerializationTraits<Message>::Deserialize(&request_bytes_, &request).ok();
}

grpc::Status Call::RecordOutcome(const absl::Status& status) const {
  Metrics* metrics = environment_.backend.metrics;
  if (metrics != nullptr) metrics->CountCall(name_, status.code(), Stopwatch::now() - arrival_);
  if (status.ok()) return grpc::Status::OK;
  RecordRefusal(metrics, status, name_, [this] { return Peer(); });
  return {static_cast<grpc::StatusCode>(status.raw_code()), std::string{status.message()},
          ErrorDetails(status)};
}

}  // namespace tictactoe::service
