#include "service/telemetry/call_log.h"

#include "absl/strings/str_format.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr std::chrono::milliseconds kSlow{100};
constexpr size_t kMaxFieldBytes = 200;

LoggedCalls logged_calls = LoggedCalls::kNone;

}  // namespace

void SetLoggedCalls(LoggedCalls which) { logged_calls = which; }

bool LogsAnyCalls() { return logged_calls != LoggedCalls::kNone; }

bool ShouldLogCall(const absl::Status& outcome, bool unary, std::chrono::nanoseconds time) {
  // Cancelling is the usual way to leave a stream.
  if (!outcome.ok() && (unary || !absl::IsCancelled(outcome))) return LogsAnyCalls();
  return logged_calls >= (unary && time > kSlow ? LoggedCalls::kSlow : LoggedCalls::kAll);
}

void LogCall(const CallLine& call) {
  const std::chrono::duration<double, std::milli> time = call.time;
  Log(call.outcome == "OK" ? LogLevel::kInfo : LogLevel::kWarning, "call",
      {{"rpc", call.rpc},
       {"game_id", call.game_id.substr(0, kMaxFieldBytes)},
       {"key", call.key_name},
       {"peer", call.peer},
       {"reason", call.outcome},
       {"duration_ms", absl::StrFormat("%.3f", time.count())},
       {"request_id", call.request_id.substr(0, kMaxFieldBytes)},
       {"traceparent", call.traceparent.substr(0, kMaxFieldBytes)}});
}

}  // namespace tictactoe::service
