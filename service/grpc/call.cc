#include "service/grpc/call.h"

#include <atomic>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "service/api/to_proto.h"
#include "service/base/status_macros.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;
constexpr size_t kMaxLoggedBytes = 200;  // Of any text that a caller chose.
constexpr std::chrono::milliseconds kSlowCall{100};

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

// The least setting of --log-calls that logs such a call.
LoggedCalls SettingThatLogs(const absl::Status& outcome, bool unary, Stopwatch::duration time) {
  // Cancelling is the usual way to leave a stream.
  if (!outcome.ok() && (unary || !absl::IsCancelled(outcome))) return LoggedCalls::kFailed;
  return unary && time > kSlowCall ? LoggedCalls::kSlow : LoggedCalls::kAll;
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
  if (environment_.backend.metrics != nullptr || LogsAnyCalls()) arrival_ = Stopwatch::now();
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

absl::Status Call::Identify() {
  if (method_->stops_with_caller()) caller_gone_ = std::stop_source();
  RETURN_IF_ERROR(admission_->Identify(Header("authorization")));
  return environment_.draining ? ShuttingDown() : absl::OkStatus();
}

void Call::Admit(Message& request, StatusCallback done) {
  admission_->Admit(
      request_bytes_.Length(), [&] { return Parse(request); }, request, std::move(done));
}

void Call::TellGatewayOfPriority() {
  if (admission_->priority() == CallPriority::kLow && !Header(kForwardedPeerHeader).empty())
    context_.AddInitialMetadata(kLowPriorityHeader, "1");
}

bool Call::Parse(Message& request) {
  const bool parsed =
      grpc::SerializationTraits<Message>::Deserialize(&request_bytes_, &request).ok();
  if (parsed && LogsAnyCalls()) NoteGameOf(request);
  return parsed;
}

void Call::NoteGameOf(const Message& message) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  if (const auto* game = type.FindFieldByName("game"))
    return NoteGameOf(message.GetReflection()->GetMessage(message, game));
  if (const auto* id = type.FindFieldByName("game_id"); id != nullptr && game_id_.empty())
    game_id_ = message.GetReflection()->GetString(message, id).substr(0, kMaxLoggedBytes);
}

void Call::WriteCallLine(absl::string_view game_id, absl::string_view outcome) const {
  const std::chrono::duration<double, std::milli> time = Stopwatch::now() - arrival_;
  const KeyHolder* key = admission_ ? admission_->caller().key.get() : nullptr;
  Log(outcome == "OK" ? LogLevel::kInfo : LogLevel::kWarning, "call",
      {{"rpc", name_},
       {"game_id", game_id.substr(0, kMaxLoggedBytes)},
       {"key", key ? key->name : absl::string_view()},
       {"peer", Peer()},
       {"reason", outcome},
       {"duration_ms", absl::StrFormat("%.3f", time.count())},
       {"request_id", Header("x-request-id").substr(0, kMaxLoggedBytes)},
       {"traceparent", Header("traceparent").substr(0, kMaxLoggedBytes)}});
}

grpc::Status Call::RecordOutcome(const absl::Status& status, bool unary) const {
  Metrics* metrics = environment_.backend.metrics;
  if (metrics != nullptr) metrics->CountCall(name_, status.code(), Stopwatch::now() - arrival_);
  if (LogsAnyCalls() &&
      environment_.logged_calls >= SettingThatLogs(status, unary, Stopwatch::now() - arrival_)) {
    const std::string reason = ReasonOf(status);
    WriteCallLine(game_id_, reason.empty() ? absl::StatusCodeToString(status.code()) : reason);
  }
  if (status.ok()) return grpc::Status::OK;
  RecordRefusal(metrics, status, name_, [this] { return Peer(); });
  return {static_cast<grpc::StatusCode>(status.raw_code()), std::string{status.message()},
          ErrorDetails(status)};
}

}  // namespace tictactoe::service
