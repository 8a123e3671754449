#pragma once

// Single attempts against a single server. Only transport.cc includes gRPC.

#include <memory>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "tictactoe/client.h"

namespace grpc {
class Channel;
}

namespace tictactoe::client_internal {

using Message = google::protobuf::MessageLite;

// What the files of TlsOptions hold.
struct TlsPems {
  std::string ca;
  std::string cert;
  std::string key;
};

struct Credentials {
  std::string authorization;  // The header's value. Empty if none is sent.
  std::optional<TlsPems> tls;
};

// Whether every address that a gRPC target can lead to is on this machine.
bool IsLoopback(absl::string_view target);

// Refuses what gRPC would abort on or would only log, and a token that would cross a network in the
// clear. No error quotes a secret.
absl::StatusOr<Credentials> LoadCredentials(const ClientOptions& options);

// The path of a GameService method.
std::string GameMethod(absl::string_view name);

// The error for a call that reached no server. Each pair is an address, and gRPC's message about
// its channel, which may be empty. For a failed handshake, the error says what to check.
absl::Status CantConnectError(const std::vector<std::pair<std::string, std::string>>& failures,
                              bool uses_tls);

// The channel to one address. Thread-safe.
class Server {
 public:
  Server(std::string address, const ClientOptions& options, const Credentials& credentials);

  // Waits for a connection, and gives up early if it is refused. Sends no request.
  bool Connect(absl::Time deadline, const std::stop_token& stop) const;

  absl::Status CheckHealth(absl::Time deadline) const;

  absl::Status Call(const std::string& method, const Message& request, Message& response,
                    absl::Time deadline, const std::stop_token& stop = {}) const;

 private:
  friend class Stream;

  std::string address_;
  std::string authorization_;
  std::shared_ptr<grpc::Channel> channel_;
};

// A streaming call with a deadline for each step. The first error ends it, and an end that the
// server calls OK is UNAVAILABLE here, since more was expected. The destructor cancels the call,
// and so does `stop`.
class Stream {
 public:
  Stream(const Server& server, const std::string& method, absl::Time deadline,
         const std::stop_token& stop = {});
  ~Stream();

  bool IsTo(const Server& server) const;

  absl::Status Write(const Message& message, absl::Time deadline);
  absl::Status WriteLast(const Message& message, absl::Time deadline);
  absl::Status Read(Message& message, absl::Time deadline);

  // Gives the server a moment to end the call, so that it doesn't count as cancelled there.
  void Close();

 private:
  struct State;

  // Runs one operation, unless the call has ended.
  template <typename Start>
  absl::Status Step(absl::Time deadline, Start start);
  bool Await(absl::Time deadline);
  void Finish(absl::Time deadline);

  std::unique_ptr<State> state_;
};

}  // namespace tictactoe::client_internal
