#pragma once

#include <grpcpp/server_context.h>

#include "service/engine/refusal.h"
#include "service/rpc/handlers.h"
#include "service/rpc/loop.h"
#include "tictactoe/v1/game_service.grpc.pb.h"

namespace tictactoe::service {

// GameService with its requests left as bytes. gRPC would report one that doesn't parse as an
// internal error or, in a stream, as a clean end.
class RawService : public v1::GameService::AsyncService {
 public:
  using Service::RequestAsyncBidiStreaming;
  using Service::RequestAsyncServerStreaming;
  using Service::RequestAsyncUnary;
};

// One RPC of the service, as served on one loop.
struct Endpoint {
  RawService& service;
  int method_index;
  Loop& loop;
  Handlers& handlers;
};

// What calls of every kind have. A call owns itself through whatever it is waiting for: an Event,
// a handler's callback or a posted task. It is always destroyed on its loop.
class Call {
 public:
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

 protected:
  explicit Call(const Endpoint& endpoint) : endpoint_(endpoint) { loop().AddCall(); }
  ~Call() { loop().RemoveCall(); }

  Loop& loop() const { return endpoint_.loop; }

  // Whether the server takes on the work of a request that has just arrived.
  absl::Status Admit() const;

  // Consumes request_bytes_.
  absl::Status Parse(google::protobuf::Message& request);

  const Endpoint& endpoint_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_bytes_;
};

grpc::Status ToGrpc(const absl::Status& status);

}  // namespace tictactoe::service
