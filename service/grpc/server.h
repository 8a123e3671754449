#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "service/auth/secrets.h"
#include "service/grpc/tls.h"

namespace grpc {
class Channel;
}

namespace tictactoe::service {

class Loop;
class Metrics;
class Referee;

// Of one message, over gRPC or HTTP.
inline constexpr int kMaxRequestBytes = 1 << 20;

// Each includes the calls of the one before. A call is slow if it is unary and takes over 100 ms.
enum class LoggedCalls { kNone, kFailed, kSlow, kAll };

struct ServerOptions {
  // Whether anyone who can reach the server may do anything.
  bool open() const { return api_keys.open() && tls.client_ca.empty(); }
  // For each queue of hints, reviews or bots' turns.
  int search_threads() const { return (threads + 1) / 2; }

  std::string listen;  // HOST:PORT. Port 0 is any free one.
  int threads = 1;
  int max_streams = 100'000;
  // An older connection is asked to close, once its calls have ended.
  std::optional<std::chrono::milliseconds> max_connection_age;
  LoggedCalls logged_calls = LoggedCalls::kNone;
  ApiKeys api_keys;
  Tls tls;
};

// On an in-process channel, gives the server the address of the real caller.
inline constexpr char kForwardedPeerHeader[] = "tictactoe-peer";
// The server's answer to that, for a caller of CallPriority::kLow.
inline constexpr char kLowPriorityHeader[] = "tictactoe-low-priority";

// Counts a refusal, and logs it if an operator can act on it. `metrics` may be null.
void RecordRefusal(Metrics* metrics, const absl::Status& refusal, absl::string_view rpc,
                   absl::FunctionRef<std::string()> peer);

// Must be called before any thread starts.
void ConfigureGrpcLibraries();

// GameService, health and reflection on one port.
class Server {
 public:
  // The referee, and the metrics if there are any, must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options,
                                                       Referee& referee, Metrics* metrics);

  // Drains, and then cuts off the peers that haven't taken their replies.
  virtual ~Server() = default;

  // Begins the shutdown: health goes NOT_SERVING, accepted moves are answered, and streams and new
  // calls end with SHUTTING_DOWN. Waits a few seconds at most for that, and only the first time.
  virtual void Drain() = 0;

  // The channel has no TLS, so its user must check any client certificates.
  virtual std::shared_ptr<grpc::Channel> InProcessChannel() = 0;
  // Gives the loops in turn, for making calls on that channel. Those must end before the server
  // does. Thread-safe.
  virtual Loop& NextLoop() = 0;

  // HOST:PORT, with the real port.
  virtual std::string address() const = 0;
  virtual int64_t open_streams() const = 0;
  // The time that deadlines follow.
  virtual Time now() const = 0;

  // Streams whose key is gone, or has other rights, end with BAD_CREDENTIALS.
  virtual void ReplaceKeys(ApiKeys keys) = 0;
  // For new connections. The server must have been started with TLS.
  virtual void ReplaceTls(const Tls& tls) = 0;

  // What the health service says.
  virtual bool serving() const = 0;
  virtual void SetServing(bool serving) = 0;
};

}  // namespace tictactoe::service
