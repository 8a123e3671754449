#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "service/base/budget.h"

namespace grpc {
class Channel;
}

namespace tictactoe::service {

// A gRPC call with one request, whose messages are left as bytes.
struct GrpcRequest {
  std::string path;
  std::string message;
  bool streams = false;  // It may have any number of responses.
  std::vector<std::pair<std::string, std::string>> metadata;  // In printable ASCII.
  std::optional<std::chrono::milliseconds> timeout;
};

struct GrpcEvent {
  std::optional<absl::Cord> message;
  // A stream's comes in an event of its own, and a unary call's with its message.
  std::optional<absl::Status> end;
  std::string error_details;    // A serialized google.rpc.Status, or empty.
  Share share = Share::kWhole;  // Of a budget, for the message.
};

// Makes calls on a channel without blocking. For one thread.
class Upstream {
 public:
  // Runs a task on that thread, from any other.
  using Post = std::function<void(absl::AnyInvocable<void()>)>;
  using OnEvent = absl::AnyInvocable<void(GrpcEvent)>;

  class Call {
   public:
    virtual ~Call() = default;
    // Asks for the next event, once the last has come and was not the end. Until then gRPC holds
    // the server back.
    virtual void Read(OnEvent on_event) = 0;
    // An event that has been asked for still comes, and soon.
    virtual void Cancel() = 0;
  };

  Upstream(std::shared_ptr<grpc::Channel> channel, Post post);
  // No call may be left.
  ~Upstream();

  // Nothing is sent until the first Read. The call must last until each event that it was asked
  // for.
  std::unique_ptr<Call> NewCall(GrpcRequest request);

 private:
  struct State;
  const std::unique_ptr<State> state_;
};

}  // namespace tictactoe::service
