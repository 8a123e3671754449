#pragma once

// The Connect protocol (https://connectrpc.com/docs/protocol), as a translation to and from gRPC.
// The translation knows the service only by its descriptors.

#include <chrono>
#include <optional>
#include <variant>

#include "absl/status/status.h"
#include "service/http/message.h"

namespace google::protobuf {
class MethodDescriptor;
}

namespace tictactoe::service {

struct Method;

// A gRPC call with one request, whose messages are left as bytes.
struct GrpcRequest {
  std::string path;
  std::string message;
  bool streams = false;  // The call may have any number of responses.
  std::vector<std::pair<std::string, std::string>> metadata;  // In printable ASCII.
  std::optional<std::chrono::milliseconds> timeout;
};

struct GrpcEvent {
  std::optional<absl::Cord> message;
  // A stream's end comes in an event of its own, and a unary call's with its message.
  std::optional<absl::Status> end;
  std::string error_details;  // A serialized google.rpc.Status, or empty.
};

// How one call's answers go back.
struct ConnectReply {
  // Puts an event's message in the caller's encoding. The other methods take encoded events.
  void Encode(GrpcEvent& event) const;
  // For a unary call's one event.
  HttpResponse Unary(const GrpcEvent& event) const;
  // What comes before a stream's frames, and the frame for one of its events.
  HttpResponse StreamHead() const;
  std::string Frame(const GrpcEvent& event) const;

  const google::protobuf::MethodDescriptor* method = nullptr;
  bool json = false;
  // Why the request couldn't be translated, if it couldn't. It then goes on as bytes that don't
  // parse, so that the server ranks that fault among the others, and counts it.
  std::string fault;
};

struct ConnectCall {
  GrpcRequest request;
  ConnectReply reply;
};

// The RPC that a request's path names, or null.
const Method* FindMethod(absl::string_view path);

// The call that a request stands for, or else its refusal. `rpc` is FindMethod's for the request.
std::variant<ConnectCall, HttpResponse> Translate(const HttpRequest& request, const Method* rpc);

// Whether there is an RPC, and it is a stream, a long poll or a review.
bool MayLastLong(const Method* rpc);

// Whether a request's message, once inflated, is over `size` bytes. No more is inflated.
bool HasMessageOver(const HttpRequest& request, size_t size);

// The end of a call that the gateway itself refuses.
GrpcEvent EndWith(const absl::Status& refusal);

}  // namespace tictactoe::service
