#include "client/lib/server_pool.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/time/clock.h"
#include "client/lib/status_macros.h"
#include "client/lib/transport.h"

namespace tictactoe::client_internal {
namespace {

bool IsQuickToRepeat(Resend resend) {
  return resend == Resend::kAlways || resend == Resend::kResume || resend == Resend::kOncePerServer;
}

bool MayResend(Resend resend, const absl::Status& failure) {
  return IsQuickToRepeat(resend) || resend == Resend::kAlwaysButSlow ||
         resend == Resend::kLongPoll ||
         (resend == Resend::kIfOverloaded && ReasonOf(failure) == reasons::kOverloaded);
}

}  // namespace

bool IsTransient(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kUnavailable:
    case absl::StatusCode::kDeadlineExceeded:
    case absl::StatusCode::kCancelled:
      return true;
    case absl::StatusCode::kUnknown:  // gRPC reports some broken connections as these two.
    case absl::StatusCode::kInternal:
      return ReasonOf(status).empty();
    default:
      return ReasonOf(status) == reasons::kOverloaded;
  }
}

void BackOff(int failed_rounds, absl::Time deadline) {
  const absl::Duration longest = absl::Milliseconds(25 << std::min(failed_rounds, 4));
  std::random_device random;
  const double jitter = std::uniform_real_distribution(0.5, 1.0)(random);
  absl::SleepFor(std::min(longest * jitter, deadline - absl::Now()));
}

ServerPool::ServerPool(ClientOptions options)
    : options_(std::move(options)), credentials_(LoadCredentials(options_)) {
  options_status_ = options_.servers.empty()
                        ? absl::InvalidArgumentError("ClientOptions.servers is empty")
                        : credentials_.status();
  if (!options_status_.ok()) return;
  for (const std::string& address : options_.servers)
    servers_.emplace_back(address, options_, *credentials_);
}

absl::Status ServerPool::Retry(Resend resend, absl::Duration timeout, Attempt attempt,
                               const std::stop_token& stop) {
  RETURN_IF_ERROR(options_status_);
  absl::Time deadline = absl::Now() + timeout;
  const size_t first = preferred_;
  absl::Status failure;  // Of the last attempt that had a connection.
  bool outcome_unknown = false;
  for (int round = 0; absl::Now() < deadline; ++round) {
    // A growing limit lets a server that is merely slow finish.
    const absl::Duration wait_limit = options_.attempt_timeout * std::min(round + 1, 4);
    const auto attempt_deadline = [&] { return std::min(deadline, absl::Now() + wait_limit); };
    for (size_t tried = 0; tried < servers_.size() && absl::Now() < deadline; ++tried) {
      const size_t index = (first + tried) % servers_.size();
      const bool connected = servers_[index].Connect(attempt_deadline(), stop);
      if (connected) {
        // Cutting short a request that can't be repeated would only lose its answer.
        absl::Status status =
            attempt(servers_[index], IsQuickToRepeat(resend) ? attempt_deadline() : deadline);
        // The server may still be counting the very stream that broke.
        const bool no_room = (resend == Resend::kResume || resend == Resend::kLongPoll) &&
                             ReasonOf(status) == reasons::kTooManyStreams;
        if (!IsTransient(status) && !no_room) {
          ever_answered_ = true;
          return status;
        }
        if (resend == Resend::kLongPoll && failure.ok()) deadline = absl::Now() + timeout;
        // OVERLOADED would tell the caller that nothing was done, which an earlier try may belie.
        const bool overloaded = absl::IsResourceExhausted(status);
        if (!overloaded || !outcome_unknown) failure = std::move(status);
        outcome_unknown |= !overloaded;
      }
      if (stop.stop_requested()) return absl::CancelledError("stopped by the caller");
      size_t failed = index;
      preferred_.compare_exchange_strong(failed, (index + 1) % servers_.size());
      if (connected && !MayResend(resend, failure)) return failure;
    }
    if (resend == Resend::kOncePerServer || (failure.ok() && !ever_answered_)) break;
    BackOff(round, deadline);
  }
  return failure.ok() ? CantConnect(deadline) : failure;
}

// gRPC tells why a channel is down only to a call, and only the latest failure among a name's
// addresses. On a new channel they all start together, so a handshake outlasts any refusal.
absl::Status ServerPool::CantConnect(absl::Time deadline) const {
  std::vector<std::pair<std::string, std::string>> failures;
  for (const std::string& address : options_.servers) {
    const absl::Duration wait_limit =
        std::clamp(deadline - absl::Now(), absl::Milliseconds(100), absl::Seconds(1));
    const absl::Status probe =
        Server(address, options_, *credentials_).CheckHealth(absl::Now() + wait_limit);
    failures.emplace_back(address, absl::IsUnavailable(probe) ? probe.message() : "");
  }
  return CantConnectError(failures, options_.tls.has_value());
}

}  // namespace tictactoe::client_internal
