#pragma once

#include <atomic>
#include <cstddef>
#include <stop_token>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/lib/transport.h"
#include "tictactoe/client.h"

namespace tictactoe::client_internal {

// When a request that has left the client may be sent again.
enum class Resend {
  kAlways,         // Repeating it is harmless.
  kResume,         // The same, and a server that has no room for another stream is waited for.
  kLongPoll,       // As kResume, but the timeout starts when the first attempt fails.
  kAlwaysButSlow,  // Harmless, but it may take long, so an attempt gets all the time there is.
  kIfOverloaded,   // Only if the server says that it did nothing.
  kNever,
  kOncePerServer,  // Harmless, but an outage is the answer rather than something to wait out.
};

// Whether trying again, here or on another server, could end differently.
bool IsTransient(const absl::Status& status);

// Sleeps for a random time that grows with the number of rounds that have failed.
void BackOff(int failed_rounds, absl::Time deadline);

// The client's servers, and the one retry loop that every call goes through. Thread-safe.
class ServerPool {
 public:
  using Attempt = absl::FunctionRef<absl::Status(const Server&, absl::Time deadline)>;

  explicit ServerPool(ClientOptions options);

  const ClientOptions& options() const { return options_; }
  const absl::Status& options_status() const { return options_status_; }

  // Makes the attempt on one connected server after another, until it is answered, may not be
  // repeated, the timeout has passed, or `stop` is requested. A round tries each server once.
  absl::Status Retry(Resend resend, absl::Duration timeout, Attempt attempt,
                     const std::stop_token& stop = {});

 private:
  absl::Status CantConnect(absl::Time deadline) const;

  const ClientOptions options_;
  const absl::StatusOr<Credentials> credentials_;
  absl::Status options_status_;  // If it is an error, there are no servers.
  std::vector<Server> servers_;
  std::atomic<size_t> preferred_ = 0;  // Where calls start.
  std::atomic<bool> ever_answered_ = false;
};

}  // namespace tictactoe::client_internal
